"""Keeping a worker away from the user's files, network and programs.

`choosing` picks a `way` that has passed the `probe`. The system's own way is in `linux` and `macos`, which allow only
what is `readable`. The other is `wasm`.
"""
