# A session as the CGOS client runs it. It was not recorded on the live server.
# options: --client cgos --threads 1 --playouts 1000 --seed 1

# The clock comes before clear_board, and the last line before the move must be analysis.
# gogui-regress loses the first word of a reply that begins on a new line.
boardsize 9
komi 7
time_settings 300 0 0
clear_board
time_left b 300 0
10 kata-genmove_analyze b ownership true
#? [(info )?move [B-H][2-8] visits .* ownership( -?[01]\.\d+){81}\nplay [B-H][2-8]]
11 get_komi
#? [7\.0]

# Suicide loses at once, although the counting is Tromp and Taylor's.
#
#   2 O O . .
#   1 X . O .    Black may not play B1.
#     A B C D
boardsize 7
clear_board
play b a1
play w a2
play w b2
play w c1
20 is_legal b b1
#? [0]
21 kata-genmove_analyze b allow b b1,g7 1
#? [(?s).*play G7]

# So does repeating a position, even with the other side to move.
#
#   2 O O X .
#   1 . . O X    White has just taken two stones. Black B1 would take one back.
#     A B C D
clear_board
play b b1
play w a2
play b c2
play w b2
play b d1
play w e5
play b a1
play w c1
22 is_legal b b1
#? [0]
23 kata-genmove_analyze b allow b b1,g7 1
#? [(?s).*play G7]

# Nothing is removed before counting, so B4 has to be captured before Black passes.
#
#   7 . X . X O . O
#   6 X X X X O O O
#   5 . . . X O . .
#   4 . O . X O . .
#   3 . . . X O . .
#   2 X X X X O O O
#   1 . X . X O . O
#     A B C D E F G
komi 6.5
clear_board
gogui-setup b b7 b d7 b a6 b b6 b c6 b d6 b d5 b d4 b d3 b a2 b b2 b c2 b d2 b b1 b d1 w e7 w g7 w e6 w f6 w g6 w e5 w e4 w e3 w e2 w f2 w g2 w e1 w g1 w b4
30 final_score
#? [W\+9\.5]
play w pass
time_left b 280 0
31 genmove b
#? [!pass|resign]
undo
gogui-play_sequence b b5 w pass b a4 w pass b b3 w pass
32 genmove b
#? [!pass|resign]
undo
play b c4
play w pass
33 genmove b
#? [pass]
34 final_score
#? [B\+0\.5]
