package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"strconv"
	"time"

	"k8s.io/cri-streaming/pkg/streaming/remotecommand"
	"k8s.io/utils/exec"
)

// containers runs the fake commands.
type containers struct{}

func (containers) ExecInContainer(ctx context.Context, _, _, container string, command []string,
	stdin io.Reader, stdout, stderr io.WriteCloser, _ bool, sizes <-chan remotecommand.TerminalSize, _ time.Duration) error {
	if len(command) == 0 {
		return fmt.Errorf("no command")
	}
	arguments := command[1:]
	number := 0
	if len(arguments) > 0 {
		number, _ = strconv.Atoi(arguments[0])
	}

	switch command[0] {
	case "echo":
		fmt.Fprintf(stdout, "%s %q\n", container, arguments)
	case "exit":
		fmt.Fprint(stdout, "out")
		fmt.Fprint(stderr, "err")
		if number != 0 {
			return exec.CodeExitError{Err: fmt.Errorf("%q failed", command), Code: number}
		}
	case "cat":
		_, err := io.Copy(stdout, stdin)
		return err
	case "flood": // Prints that many KiB on each output, in turns.
		for range number {
			stdout.Write(bytes.Repeat([]byte("o"), 1024))
			stderr.Write(bytes.Repeat([]byte("e"), 1024))
		}
	case "sizes": // Prints the terminal's next sizes.
		for range number {
			size := <-sizes
			fmt.Fprintf(stdout, "%dx%d\n", size.Width, size.Height)
		}
	case "crash": // The node goes away.
		return ctx.Value(connectionKey{}).(net.Conn).Close()
	default:
		return fmt.Errorf("%q: executable file not found", command)
	}
	return nil
}

// AttachContainer names the container, and then repeats its input.
func (containers) AttachContainer(_ context.Context, _, _, container string,
	stdin io.Reader, stdout, _ io.WriteCloser, _ bool, _ <-chan remotecommand.TerminalSize) error {
	fmt.Fprintln(stdout, container)
	if stdin == nil {
		return nil
	}
	_, err := io.Copy(stdout, stdin)
	return err
}

// ports serves the fake ports.
type ports struct{}

func (ports) PortForward(_ context.Context, _, _ string, port int32, stream io.ReadWriteCloser) error {
	// The data thus ends before the error is sent, which is the harder order for a client.
	defer stream.Close()
	switch port {
	case 7: // Repeats its input.
		_, err := io.Copy(stream, stream)
		return err
	case 9: // Counts its input, and answers at the end.
		count, err := io.Copy(io.Discard, stream)
		fmt.Fprint(stream, count)
		return err
	case 17: // Speaks first, and hangs up.
		_, err := fmt.Fprint(stream, "hello")
		return err
	default:
		return fmt.Errorf("connect: connection refused")
	}
}
