package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A process is a child whose CPU time and memory can be read while it runs.
type process struct {
	command *exec.Cmd
	logFile string
	exited  chan struct{}
}

func startProcess(folder, program string, arguments []string) (*process, error) {
	output, err := os.CreateTemp(folder, "*.log")
	if err != nil {
		return nil, err
	}
	defer output.Close()
	command := exec.Command(program, arguments...)
	command.Stdout = output
	command.Stderr = output
	// The child also ends if this program is killed.
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{command: command, logFile: output.Name(), exited: make(chan struct{})}
	go func() {
		command.Wait()
		close(p.exited)
	}()
	return p, nil
}

// stop kills the process, since its data is thrown away. It may be called again.
func (p *process) stop() {
	p.command.Process.Kill()
	<-p.exited
}

// await repeats the probe until it succeeds. If the process ends or takes too long, the error has the end of its log.
func (p *process) await(probe func() error) error {
	deadline := time.After(patience)
	for {
		err := probe()
		if err == nil {
			return nil
		}
		select {
		case <-time.After(200 * time.Millisecond):
			continue
		case <-p.exited:
		case <-deadline:
		}
		output, _ := os.ReadFile(p.logFile)
		return fmt.Errorf("%s did not start: %w\n%s", p.command.Path, err, output[max(0, len(output)-4000):])
	}
}

// cpuTime is the user and system time of all threads. /proc has it only in steps of 10 ms.
func (p *process) cpuTime() (time.Duration, error) {
	// This is the number that Linux gives to a process's CPU clock, as clock_getcpuclockid returns it.
	clock := int32(^p.command.Process.Pid<<3 | 2)
	var now unix.Timespec
	err := unix.ClockGettime(clock, &now)
	return time.Duration(now.Nano()), err
}

// microsecondsFor returns the CPU time that the process spends while the work runs.
func (p *process) microsecondsFor(work func() error) (float64, error) {
	before, err := p.cpuTime()
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	// A write reaches the watch cache after its answer, and a collection may be under way.
	time.Sleep(100 * time.Millisecond)
	after, err := p.cpuTime()
	return float64((after - before).Microseconds()), err
}

func (p *process) residentMiB() (float64, error) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", p.command.Process.Pid))
	if err != nil {
		return 0, err
	}
	var mappedPages, residentPages int
	_, err = fmt.Sscan(string(text), &mappedPages, &residentPages)
	return float64(residentPages*os.Getpagesize()) / (1 << 20), err
}
