"""The tournament.

`entrants` says who takes part: it packs functions (`packing`) and finds the bots in a class's files (`bot_files`).
`round_robin` hands the games of the `schedule` to `referees`. A referee plays a game (`playing`), and only it sees all
the cards. Each bot plays from a worker of its own, which is sent nothing but views and can be ended without harm to the
rest: `bot_workers` starts and keeps those, `bot_program` runs in them, and `loading` makes the bot there. The worker of
a bot from a file is confined, and gets only the bot's `own_files`.
"""
