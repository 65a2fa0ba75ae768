! The acorn, with counts.
.O
3.O
2O2.3O
