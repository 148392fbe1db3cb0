// The request loop: a line {"op": ..., ...} in, a line with the result or {"error": ...} out.

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

var operations = map[string]func(line []byte) (any, error){}

// register adds an operation. Call it from the init function of the file that implements it.
// The whole request line is decoded into a Request, and the Result must encode as a JSON object.
func register[Request, Result any](name string, run func(Request) (Result, error)) {
	if operations[name] != nil {
		panic("two operations are named " + name)
	}
	operations[name] = func(line []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(line, &request); err != nil {
			return nil, fmt.Errorf("bad request: %w", err)
		}
		return run(request)
	}
}

func serve([]string) error {
	requests := bufio.NewReader(os.Stdin)
	for {
		line, readErr := requests.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			reply, err := answer(line)
			if err != nil {
				reply, _ = json.Marshal(map[string]string{"error": err.Error()})
			}
			if _, err := os.Stdout.Write(append(reply, '\n')); err != nil {
				return err
			}
		}
		if readErr == io.EOF {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
}

func answer(line []byte) (reply []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	var request struct {
		Op string `json:"op"`
	}
	if err := json.Unmarshal(line, &request); err != nil {
		return nil, fmt.Errorf("bad request: %w", err)
	}
	run := operations[request.Op]
	if run == nil {
		return nil, fmt.Errorf("bad request: no operation is named %q", request.Op)
	}
	result, err := run(line)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}
