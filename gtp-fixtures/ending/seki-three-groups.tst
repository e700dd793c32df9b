# Two white groups with an eye each, and two black stones between them.
#
#  9 . O . X . O . O X
#  8 O O O X O O O O X
#  7 X X X O O X X X X
#    A B C D E F G H J
loadsgf seki-three-groups.sgf
1 final_score
#? [B\+0.5]
2 final_status_list dead
#? []
3 final_status_list seki
#? [([A-H][7-9]\s?){14}]
kgs-rules chinese
komi 0.5
play b pass
4 kgs-genmove_cleanup w
#? [pass]
