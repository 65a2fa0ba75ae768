[M2] (hashlife)
#R B3/S23
#N Acorn
$$$$$$$.*$
...*$**..***$
4 0 1 0 2
