// The watch operation: read a watch with Kubernetes' framers, and write its events again.

package main

import (
	"bytes"
	"fmt"
	"io"
	"mime"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/runtime/serializer/cbor"
	"k8s.io/apimachinery/pkg/runtime/serializer/streaming"
)

func init() { register("watch", rewatch) }

type watchRequest struct {
	ContentType string `json:"content_type"`
	Input       []byte `json:"input"`
}

type watchedEvent struct {
	Type string `json:"type"`
	// The decoded object, after normalizeEmpty.
	JSON string `json:"json"`
}

type watchResult struct {
	Events []watchedEvent `json:"events"`
	// The same events, as Go frames them.
	Output []byte `json:"output"`
}

func rewatch(request watchRequest) (watchResult, error) {
	result := watchResult{Events: []watchedEvent{}}
	format, err := watchFormat(request.ContentType)
	if err != nil {
		return result, err
	}
	stream := format.StreamSerializer
	var output bytes.Buffer
	decoder := streaming.NewDecoder(stream.NewFrameReader(io.NopCloser(bytes.NewReader(request.Input))), stream.Serializer)
	encoder := streaming.NewEncoder(stream.NewFrameWriter(&output), stream.Serializer)
	for {
		var event metav1.WatchEvent
		if _, _, err := decoder.Decode(nil, &event); err == io.EOF {
			result.Output = output.Bytes()
			return result, nil
		} else if err != nil {
			return result, err
		}
		object, kind, err := format.Serializer.Decode(event.Object.Raw, nil, nil)
		if err != nil {
			return result, err
		}
		object.GetObjectKind().SetGroupVersionKind(*kind)
		normalizeEmpty(object)
		compact, err := runtime.Encode(jsonFormat, object)
		if err != nil {
			return result, err
		}
		result.Events = append(result.Events, watchedEvent{event.Type, string(compact)})
		if event.Object.Raw, err = runtime.Encode(format.Serializer, object); err != nil {
			return result, err
		}
		if err := encoder.Encode(&event); err != nil {
			return result, err
		}
	}
}

func watchFormat(contentType string) (runtime.SerializerInfo, error) {
	mediaType, _, _ := mime.ParseMediaType(contentType)
	if mediaType == runtime.ContentTypeCBORSequence {
		mediaType = runtime.ContentTypeCBOR
	}
	codecs := serializer.NewCodecFactory(scheme, serializer.WithSerializer(cbor.NewSerializerInfo))
	format, found := runtime.SerializerInfoForMediaType(codecs.SupportedMediaTypes(), mediaType)
	if !found || format.StreamSerializer == nil {
		return format, fmt.Errorf("no watch has the content type %q", contentType)
	}
	return format, nil
}
