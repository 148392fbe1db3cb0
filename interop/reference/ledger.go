// The ledger command: the facts of every type that a kind reaches, a file for each package.
// api/ledger/README.md describes the records.

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type packageRecord struct {
	Package string `json:"package"`
	Group   string `json:"group"`
	Source  string `json:"source"`
}

type typeRecord struct {
	Name string `json:"name"`
	// "struct", "union" or "enum".
	Form string `json:"form"`
	Kind string `json:"kind,omitempty"`
	resourceFacts
	StructType string `json:"struct_type,omitempty"`
	Closed     bool   `json:"closed,omitempty"`
	members    []any
}

type fieldRecord struct {
	Field         string          `json:"field"`
	JSON          string          `json:"json,omitempty"`
	Type          string          `json:"type"`
	Enum          string          `json:"enum,omitempty"`
	Tag           int             `json:"tag,omitempty"`
	Inline        bool            `json:"inline,omitempty"`
	Wrapped       bool            `json:"wrapped,omitempty"`
	OmitEmpty     bool            `json:"omit_empty,omitempty"`
	OmitZero      bool            `json:"omit_zero,omitempty"`
	Required      bool            `json:"required,omitempty"`
	Default       json.RawMessage `json:"default,omitempty"`
	PatchStrategy string          `json:"patch_strategy,omitempty"`
	MergeKey      string          `json:"merge_key,omitempty"`
	ListType      string          `json:"list_type,omitempty"`
	ListKeys      []string        `json:"list_keys,omitempty"`
	MapType       string          `json:"map_type,omitempty"`
}

type constantRecord struct {
	Constant string `json:"constant"`
	Value    string `json:"value"`
}

// Types with a wire form of their own, which the ledger only names.
var opaque = map[string]string{
	"meta/v1.Time":             "meta/v1.Time",
	"meta/v1.MicroTime":        "meta/v1.MicroTime",
	"meta/v1.Duration":         "meta/v1.Duration",
	"meta/v1.FieldsV1":         "meta/v1.FieldsV1",
	"api/resource.Quantity":    "meta/v1.Quantity",
	"util/intstr.IntOrString":  "meta/v1.IntOrString",
	"pkg/runtime.RawExtension": "meta/v1.RawExtension",
	"apiextensions/v1.JSON":    "meta/v1.RawExtension",
}

// ledger holds records by import path and type name.
type ledger map[string]map[string]*typeRecord

func writeLedger(args []string) error {
	if len(args) != 1 {
		return errors.New("ledger takes one argument, the directory to write")
	}
	all := ledger{}
	groups := map[string]string{}
	for _, kind := range kinds() {
		record := all.addStruct(kind.typ)
		record.Kind = kind.gvk.Kind
		record.resourceFacts = resourceOf(kind)
		groups[kind.typ.PkgPath()] = kind.gvk.Group
	}
	groups[metaPackage] = metav1.GroupName
	if err := os.MkdirAll(args[0], 0o777); err != nil {
		return err
	}
	for importPath, types := range all {
		records := []any{packageRecord{shortName(importPath), groups[importPath], sourceOf(importPath).module}}
		for _, name := range slices.Sorted(maps.Keys(types)) {
			records = append(records, types[name])
			records = append(records, types[name].members...)
		}
		var text bytes.Buffer
		for _, record := range records {
			text.Write(append(must(json.Marshal(record)), '\n'))
		}
		name := strings.ReplaceAll(shortName(importPath), "/", ".") + ".jsonl"
		if err := os.WriteFile(filepath.Join(args[0], name), text.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// shortName is "apps/v1" for "k8s.io/api/apps/v1".
func shortName(importPath string) string {
	return path.Base(path.Dir(importPath)) + "/" + path.Base(importPath)
}

// nameFrom spells a type as the package of owner refers to it.
func nameFrom(owner, typ reflect.Type) string {
	if typ.PkgPath() == owner.PkgPath() {
		return typ.Name()
	}
	return shortName(typ.PkgPath()) + "." + typ.Name()
}

func (l ledger) add(typ reflect.Type, record *typeRecord) {
	if l[typ.PkgPath()] == nil {
		l[typ.PkgPath()] = map[string]*typeRecord{}
	}
	l[typ.PkgPath()][typ.Name()] = record
}

func (l ledger) addStruct(typ reflect.Type) *typeRecord {
	if known := l[typ.PkgPath()][typ.Name()]; known != nil {
		return known
	}
	marked := sourceOf(typ.PkgPath()).markers[typ.Name()]
	record := &typeRecord{Name: typ.Name(), Form: "struct", StructType: marked.first("structType")}
	if typ.Implements(reflect.TypeFor[json.Marshaler]()) {
		record.Form = "union"
	}
	l.add(typ, record)
	for field := range typ.Fields() {
		if field.Type != reflect.TypeFor[metav1.TypeMeta]() && field.Tag.Get("json") != "-" {
			record.members = append(record.members, l.describeField(typ, field))
		}
	}
	return record
}

// addEnum adds a string type to the ledger if it has constants, and reports whether it did.
func (l ledger) addEnum(typ reflect.Type) bool {
	if typ.PkgPath() == "" {
		return false
	}
	source := sourceOf(typ.PkgPath())
	marked := source.markers[typ.Name()]
	record := &typeRecord{Name: typ.Name(), Form: "enum", Closed: marked.has("enum") || marked.has("k8s:enum")}
	seen := map[string]bool{}
	for _, constant := range source.constants {
		if constant.typeName != typ.Name() {
			continue
		}
		if value := source.valueOf(constant.name); !seen[value] {
			seen[value] = true
			record.members = append(record.members, constantRecord{constant.name, value})
		}
	}
	if len(seen) > 0 {
		l.add(typ, record)
	}
	return len(seen) > 0
}

func (l ledger) describeField(owner reflect.Type, field reflect.StructField) fieldRecord {
	source := sourceOf(owner.PkgPath())
	key := owner.Name() + "." + field.Name
	marked := source.markers[key]
	options := strings.Split(field.Tag.Get("json"), ",")
	record := fieldRecord{
		Field:         field.Name,
		JSON:          options[0],
		Tag:           source.tags[key],
		Inline:        field.Anonymous && options[0] == "",
		OmitEmpty:     slices.Contains(options[1:], "omitempty"),
		OmitZero:      slices.Contains(options[1:], "omitzero"),
		PatchStrategy: field.Tag.Get("patchStrategy"),
		MergeKey:      field.Tag.Get("patchMergeKey"),
		ListType:      cmp.Or(marked.first("listType"), marked.first("k8s:listType")),
		ListKeys:      marked["listMapKey"],
		MapType:       cmp.Or(marked.first("mapType"), marked.first("structType")),
	}
	// On an atomic list, this marker names the keys for a uniqueness check and not for merging.
	if record.ListKeys == nil && record.ListType != "atomic" {
		record.ListKeys = marked["k8s:listMapKey"]
	}
	if record.JSON == "" && !record.Inline && !owner.Implements(reflect.TypeFor[json.Marshaler]()) {
		record.JSON = field.Name
	}
	record.Type = l.describeType(owner, field.Type, &record)
	if field.Type.Kind() == reflect.Slice {
		_, record.Wrapped = field.Type.MethodByName("MarshalToSizedBuffer")
	}
	// As in Kubernetes' OpenAPI, a field without either marker is required unless it has omitempty.
	record.Required = record.JSON != "" && (marked.has("required") || !marked.has("optional") && !record.OmitEmpty)
	if value := marked.first("default"); strings.HasPrefix(value, "ref(") {
		record.Default = must(json.Marshal(source.valueOf(strings.TrimSuffix(value[len("ref("):], ")"))))
	} else {
		record.Default = json.RawMessage(value)
	}
	return record
}

// describeType spells a type, and adds the named types in it to the ledger.
func (l ledger) describeType(owner, typ reflect.Type, field *fieldRecord) string {
	switch typ.Kind() {
	case reflect.Pointer:
		return "*" + l.describeType(owner, typ.Elem(), field)
	case reflect.Slice:
		if typ.Elem().Kind() == reflect.Uint8 {
			return "bytes"
		}
		return "[]" + l.describeType(owner, typ.Elem(), field)
	case reflect.Map:
		l.addEnum(typ.Key())
		return "map[string]" + l.describeType(owner, typ.Elem(), field)
	case reflect.Struct:
		if name := opaque[shortName(typ.PkgPath())+"."+typ.Name()]; name != "" {
			return name
		}
		l.addStruct(typ)
		return nameFrom(owner, typ)
	case reflect.String:
		if l.addEnum(typ) {
			field.Enum = nameFrom(owner, typ)
		}
	}
	return typ.Kind().String()
}
