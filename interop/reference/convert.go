// The convert operation: read a file as kubectl does, and write each document in every format.

package main

import (
	"bytes"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
)

func init() { register("convert", convert) }

type convertRequest struct {
	// A JSON or YAML stream, one protobuf envelope, or one self-described CBOR document.
	Input []byte `json:"input"`
	// "typed" (the default) or "unstructured".
	Mode string `json:"mode"`
	// Refuse unknown and duplicate fields.
	Strict bool `json:"strict"`
	// In typed mode, refuse unknown kinds instead of reading them as unstructured.
	NoFallback bool `json:"no_fallback"`
	// Apply normalizeEmpty to typed objects before writing them.
	NormalizeEmpty bool `json:"normalize_empty"`
}

type convertResult struct {
	Documents []encodings `json:"documents"`
}

func convert(request convertRequest) (convertResult, error) {
	result := convertResult{Documents: []encodings{}}
	if request.Mode != "" && request.Mode != "typed" && request.Mode != "unstructured" {
		return result, fmt.Errorf("bad request: no mode is named %q", request.Mode)
	}
	documents, err := split(request.Input)
	if err != nil {
		return result, err
	}
	for _, document := range documents {
		object, err := request.decode(document)
		if err != nil {
			return result, err
		}
		if _, untyped := object.(runtime.Unstructured); request.NormalizeEmpty && !untyped {
			normalizeEmpty(object)
		}
		all, err := encode(object)
		if err != nil {
			return result, err
		}
		pretty, err := runtime.Encode(prettyFormat, object)
		if err != nil {
			return result, err
		}
		all.Pretty = string(pretty)
		result.Documents = append(result.Documents, all)
	}
	return result, nil
}

func isProtobuf(input []byte) bool { return bytes.HasPrefix(input, []byte("k8s\x00")) }

func isCBOR(input []byte) bool { return bytes.HasPrefix(input, []byte("\xd9\xd9\xf7")) }

// split turns a text stream into JSON documents, dropping the empty ones.
func split(input []byte) ([][]byte, error) {
	if isProtobuf(input) || isCBOR(input) {
		return [][]byte{input}, nil
	}
	text := transform.NewReader(bytes.NewReader(input), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	stream := yaml.NewYAMLOrJSONDecoder(text, 4096)
	var documents [][]byte
	for {
		var next runtime.RawExtension
		if err := stream.Decode(&next); err == io.EOF {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if document := bytes.TrimSpace(next.Raw); len(document) > 0 && string(document) != "null" {
			documents = append(documents, document)
		}
	}
}

func (request convertRequest) decode(document []byte) (runtime.Object, error) {
	if isProtobuf(document) {
		object, err := runtime.Decode(protobufFormat, document)
		if err != nil || request.Mode != "unstructured" {
			return object, err
		}
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
		return &unstructured.Unstructured{Object: content}, err
	}
	format, strictFormat := jsonFormat, strictJSONFormat
	if isCBOR(document) {
		format, strictFormat = cborFormat, strictCBORFormat
	}
	if request.Strict {
		format = strictFormat
	}
	if request.Mode != "unstructured" {
		object, err := runtime.Decode(format, document)
		if request.NoFallback || !runtime.IsNotRegisteredError(err) {
			return object, err
		}
	}
	object, _, err := format.Decode(document, nil, &unstructured.Unstructured{})
	return object, err
}
