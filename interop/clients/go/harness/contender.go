package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"apimachinery.test/clients/tally"
)

// A contender is a program that is run as `PROGRAM CASE STAMP`, with the names of the case's objects on standard input,
// one on each line. The stamp is new for each run, so a reconciler always finds work to do.
//
// The program prints one line, `COUNT CHECKSUM HEAP`: the tally of what it read, and its live heap in bytes, or 0 if
// the case does not weigh it. It exits with 3 if it does not have the case.
type contender struct {
	name    string
	program string
}

var errNoSuchCase = errors.New("the contender does not have this case")

// run does the case once, checks the report, and returns the CPU microseconds or the heap kilobytes for one object.
func (c contender) run(benchmark benchmark, objects []object) (float64, error) {
	stamp := rand.Text()
	var names strings.Builder
	var want tally.Tally
	for _, object := range objects {
		names.WriteString(object.name + "\n")
		if benchmark.onWidgets {
			want.Add(object.name, stamp)
		} else {
			want.Add(object.name, object.address)
		}
	}

	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, c.program, benchmark.name, stamp)
	command.Stdin = strings.NewReader(names.String())
	command.Stderr = os.Stderr
	report, err := command.Output()
	if command.ProcessState.ExitCode() == 3 {
		return 0, errNoSuchCase
	}
	if err != nil {
		return 0, err
	}

	var got tally.Tally
	var heap float64
	if _, err := fmt.Sscan(string(report), &got.Count, &got.Checksum, &heap); err != nil {
		return 0, fmt.Errorf("reading the report %q: %w", report, err)
	}
	if got != want {
		return 0, fmt.Errorf("it read %+v, but the cluster holds %+v", got, want)
	}
	if benchmark.weighs {
		return heap / 1000 / float64(len(objects)), nil
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return float64(cpu.Microseconds()) / float64(len(objects)), nil
}
