package main

import "github.com/mmcloughlin/avo/build"

func spin(c *build.Context) {
	function(c, "Relax", "func()", "marks a turn of a waiting loop. It leaves the core, for a moment, to the other thread on it.")
	c.PAUSE()
	c.RET()
}
