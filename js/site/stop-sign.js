// How the page tells a busy worker to stop. A worker reads no messages while Python runs, and shared memory needs
// headers that a static host does not send. But it can fetch a blob: address at any time, and the page can revoke one.

/** For the page: Python may go on for as long as this stands. */
export function raiseSign() {
  const address = URL.createObjectURL(new Blob(["go on"]));
  return { address, takeDown: () => URL.revokeObjectURL(address) };
}

/** For the worker. @param {string} address */
export function isTakenDown(address) {
  if (stands(address)) return false;
  // A host's security policy may forbid all such addresses. That must not stop every cell.
  const own = raiseSign();
  const canTell = stands(own.address);
  own.takeDown();
  return canTell;
}

/** @param {string} address */
function stands(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}
