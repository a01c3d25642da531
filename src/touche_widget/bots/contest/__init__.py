"""The tournament.

`running` hands out the games to workers. A worker referees a game (`refereeing`), and keeps the cards.
Each bot plays from a process of its own (`booths` on the outside, `inside` on the inside) that is sent
nothing but views, and that can be ended at any moment without harm to the rest.
"""
