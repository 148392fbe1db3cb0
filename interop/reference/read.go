// The read operation: convert for many inputs at once, writing nothing but JSON.

package main

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"
)

func init() { register("read", read) }

type readRequest struct {
	Files []convertRequest `json:"files"`
}

type readResult struct {
	Files []readFile `json:"files"`
}

type readFile struct {
	// A line for each document. It is bytes, since a raw fragment need not be UTF-8.
	JSON  []byte `json:"json"`
	Error string `json:"error,omitempty"`
}

func read(request readRequest) (readResult, error) {
	var result readResult
	for _, file := range request.Files {
		if lines, err := file.toJSON(); err != nil {
			result.Files = append(result.Files, readFile{Error: err.Error()})
		} else {
			result.Files = append(result.Files, readFile{JSON: lines})
		}
	}
	return result, nil
}

func (request convertRequest) toJSON() (lines []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	documents, err := split(request.Input)
	if err != nil {
		// Of text that starts like JSON, kubectl does not say why it is no YAML either.
		if _, asYAML := yaml.YAMLToJSON(request.Input); asYAML != nil {
			err = fmt.Errorf("%w; as YAML: %w", err, asYAML)
		}
		return nil, err
	}
	for _, document := range documents {
		object, err := request.decodeNormalized(document)
		if err != nil {
			return nil, err
		}
		line, err := runtime.Encode(jsonFormat, object)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line...)
	}
	return lines, nil
}

// decodeNormalized applies normalizeEmpty to whatever passes through a type, as protobuf always does.
func (request convertRequest) decodeNormalized(document []byte) (runtime.Object, error) {
	if isProtobuf(document) && request.Mode == "unstructured" {
		object, err := convertRequest{}.decodeNormalized(document)
		if err != nil {
			return nil, err
		}
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
		return &unstructured.Unstructured{Object: content}, err
	}
	object, err := request.decode(document)
	if _, untyped := object.(runtime.Unstructured); err == nil && !untyped {
		normalizeEmpty(object)
	}
	return object, err
}
