"""Processes that answer requests, and that can be ended at any moment.

A `nursery` starts a `worker` in a folder of its `scratch`, through one of the `launchers`, and `usage` measures it.
`serving` and `forking` run at the other end. The `janitor` clears up if we are killed. A `pool` keeps all cores busy.
"""
