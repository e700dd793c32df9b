# One verdict behind the pass, the dead stones, the score and the game record.

loadsgf dead-stone.sgf
1 final_score
#? [B\+0\.5]
play w pass
2 genmove b
#? [pass]
3 final_status_list dead
#? [B4]
4 final_score
#? [B\+0\.5]
5 printsgf
#? [.*RE\[B\+0\.5\].*]
6 final_status_list dead
#? [B4]
7 final_score
#? [B\+0\.5]
8 printsgf
#? [.*RE\[B\+0\.5\].*]
9 tengen-chinese_count
#? [Black 28, less 3 1/4 returned, against 24 1/2: Black wins by 1/4]

# Seki: nobody is dead, and nobody touches D7 or D6.
loadsgf seki.sgf
10 final_status_list dead
#? []
11 final_status_list seki
#? [C7 C6 C5 D5\s+E7 E6 E5]
12 final_score
#? [W\+3\.5]
13 reg_genmove w
#? [!D7|D6]
14 reg_genmove b
#? [!D7|D6]

# Bent four in the corner is dead under Japanese rules, and is played out under Chinese.
loadsgf bent-four.sgf
15 final_status_list dead
#? [A4 B4 B3 B2 C2 D2 D1]
play w pass
16 reg_genmove b
#? [pass|PASS]
kata-set-rules chinese
17 genmove b
#? [[A-T][0-9]+]
