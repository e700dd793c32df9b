# options: --threads 1 --playouts 1000 --seed 1 --client ogs
# OGS does not tell the rules. Black wins this game at D9 under New Zealand rules, which give White
# nothing for the handicap, and loses it under all others.
boardsize 9
komi 0
set_free_handicap B2 B4 B6 B8 C3 C5 C7 A5 C1
gogui-play_sequence w F1 b E1 w F2 b E2 w F3 b E3 w F4 b E4 w F5 b E5 w F6 b E6 w F7 b D6 w E7 b D7 w E8 b D8 w E9
1 genmove b
#? [!resign|pass]
undo
2 genmove b
#? [!resign|pass]
undo
3 genmove b
#? [!resign|pass]
undo
4 genmove b
#? [!resign|pass]
