"""The site's Stop rests on how a browser treats a revoked blob: address. This tries that in Firefox and WebKit."""

from pathlib import Path

import pytest

from tests.hosts.site_visits import web_host
from tests.hosts.test_other_browsers import firefox, webkit

pytestmark = pytest.mark.slow

STOP_SIGN = Path(__file__).parents[2] / "js" / "site" / "stop-sign.js"
WORKER = """import { isTakenDown } from "./stop-sign.js";
onmessage = ({ data: address }) => {
  postMessage(isTakenDown(address));
  while (!isTakenDown(address));
  postMessage("stopped");
};"""
PAGE = """const done = arguments[0];
import(new URL("stop-sign.js", location).href).then(({ raiseSign }) => {
  const sign = raiseSign(), heard = [], worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => {
    heard.push(data);
    if (data === "stopped") done(heard);
    else setTimeout(() => { heard.push("stop"); sign.takeDown(); }, 200);
  };
  worker.postMessage(sign.address);
});"""


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_busy_worker_goes_on_until_the_sign_is_taken_down(tmp_path, browser):
    for name, text in {"stop-sign.js": STOP_SIGN.read_text(), "worker.js": WORKER, "index.html": ""}.items():
        (tmp_path / name).write_text(text)
    with web_host(tmp_path) as web, browser(tmp_path) as driver:
        driver.get(f"{web.address}/")
        assert driver.execute_async_script(PAGE) == [False, "stop", "stopped"]
