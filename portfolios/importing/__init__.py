"""Holdings from a broker's file, a spreadsheet or a typed list.

`reading` turns bytes into entries: `files` gives sheets, which `tables` and `rows` read under a
header and `typed` reads without one. `positions` merges the entries, `plans` compares them with
what is held, and `history` saves and undoes.
"""
