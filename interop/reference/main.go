// Command reference answers questions about Kubernetes' encodings by running Kubernetes' own code.
package main

import (
	"fmt"
	"os"
)

const usage = `usage: reference COMMAND

  serve                          answer JSON requests, one a line, from stdin on stdout
  samples [-seed N] [-count N]   print objects of every kind in every format, one a line
  ledger DIRECTORY               write the facts of every API package
`

var commands = map[string]func(args []string) error{
	"serve":   serve,
	"samples": printSamples,
	"ledger":  writeLedger,
}

func main() {
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprint(os.Stderr, usage)
		os.Exit(2)
	}
	if err := commands[os.Args[1]](os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "reference:", err)
		os.Exit(1)
	}
}
