// Go tells nil collections from empty ones and the Rust types do not. This picks the one they write.

package main

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
)

// normalizeEmpty gives empty collections the state that they have after a trip through protobuf:
// nil in a field, and non-nil inside another collection. A list kind's items are never nil.
func normalizeEmpty(object runtime.Object) {
	value := reflect.ValueOf(object).Elem()
	normalizeValue(value, true)
	if meta.IsListType(object) {
		normalizeValue(value.FieldByName("Items"), false)
	}
}

func normalizeValue(value reflect.Value, inField bool) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			normalizeValue(value.Elem(), false)
		}
	case reflect.Struct:
		for field, member := range value.Fields() {
			if field.IsExported() {
				normalizeValue(member, true)
			}
		}
	case reflect.Slice:
		if value.Len() == 0 && inField {
			value.SetZero()
		} else if value.Len() == 0 {
			value.Set(reflect.MakeSlice(value.Type(), 0, 0))
		}
		for i := range value.Len() {
			normalizeValue(value.Index(i), false)
		}
	case reflect.Map:
		if value.Len() == 0 && inField {
			value.SetZero()
		}
		for _, key := range value.MapKeys() {
			entry := reflect.New(value.Type().Elem()).Elem()
			entry.Set(value.MapIndex(key))
			normalizeValue(entry, false)
			value.SetMapIndex(key, entry)
		}
	}
}
