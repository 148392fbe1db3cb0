// A reflective filler that makes sparse objects out of awkward values.

package main

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

var (
	words = []string{
		"", "a", "web", "a2", "a10", "A", "Z_", "_", "app.kubernetes.io/name", "nginx:1.27",
		// Strings that YAML would read as something else.
		"yes", "No", "y", "on", "null", "~", "true", "010", "08", "0x1F", "0o17", "0b11", "1_000", "1e3", "1.0", ".5",
		"-.inf", ".NaN", "+1", "-", "22:22", "2024-01-02", "2024-01-02T03:04:05Z", "=", "---", "...",
		// YAML's indicators and white space.
		"- a", "? a", "a: b", "a:", "a #b", "#", "*a", "&a", "!a", "|", ">", "%", "@", "`", "[", "{}", ",", "'", "\"", "\\",
		" ", " lead", "trail ", "\t", "\n", "a\n", "a\nb", "a\n\n", "\n a", "a \nb", "\r\n",
		// What JSON escapes, and text beyond ASCII.
		"<a href=\"x\">&</a>", "\x00", "\b\f", "\x1b[0m", "\u2028", "\u2029", "\u00a0", "\ufeff", "\ufffd", "é", "日本語", "🦀",
		"a sentence that goes on for long enough to be folded, wherever it starts, by a writer that keeps to eighty columns",
		strings.Repeat("x", 23), strings.Repeat("x", 24), strings.Repeat("x", 25), strings.Repeat("long", 33),
	}
	integers = []int64{
		0, 0, 1, -1, 2, 80, 127, 128, 16384, -129, 1000000, math.MaxInt32, math.MinInt32,
		1<<53 + 1, math.MaxInt64, math.MinInt64,
	}
	floats = []float64{
		0, 1, -1, 0.1, -2.5, 1e6, 1e-6, 1e-7, 123456789.125, 1e20, 1e21, 1 << 63, math.MaxFloat64, math.SmallestNonzeroFloat64,
	}
	quantities = []string{
		"0", "1", "-1", "100m", "0.5", "1.5Gi", "1024Mi", "1000", "1000k", "12e6", "1E3", "1e-3", "1n", "0.1n", "999999u",
		"+5", "5.", "7Ei", "1023", "0Ki", "0.001Ki", "-1.5", "9223372036854775807", "123456789012345678901",
	}
	fragments = []string{
		`{}`, `[]`, `0`, `true`, `"text"`, `-1.5`, `1.0`, `9223372036854775807`, `{"b":1,"a":[null,{"c":"<&>"}]}`,
		`{"kind":"Widget","apiVersion":"example.com/v1","spec":{"a10":"yes","a2":"é\n"}}`,
	}
	fieldSets = []string{`{}`, `{"f:spec":{".":{},"f:ports":{"k:{\"port\":80}":{}}},"f:data":{}}`}
	seconds   = []int64{0, 1, -1, 951782400, 1700000000, 1 << 31, -2208988800, 253402300799}
	durations = []time.Duration{0, 1, 1500, time.Millisecond, -time.Second, 90 * time.Minute, math.MaxInt64, math.MinInt64}
)

// Recursive types stop growing here.
const maxDepth = 12

type filler struct {
	random *rand.Rand
	// The chance that a field is set.
	density float64
	// How many more fields may be set.
	budget int
}

func newFiller(random *rand.Rand) *filler {
	return &filler{random: random, density: 0.25 + random.Float64()*0.5, budget: 250}
}

func pick[T any](f *filler, choices []T) T { return choices[f.random.IntN(len(choices))] }

func (f *filler) oneIn(n int) bool { return f.random.IntN(n) == 0 }

func (f *filler) text() string {
	text := pick(f, words)
	for f.oneIn(5) {
		text += pick(f, []string{"", " "}) + pick(f, words)
	}
	// Go's YAML for these can end without a newline, and ours differs on purpose; see docs/yaml.md.
	if strings.Contains(text, "\n") && strings.TrimRight(text, "\u2028\u2029") != text {
		text += "."
	}
	return text
}

func (f *filler) time() time.Time {
	if f.oneIn(4) {
		return time.Time{}
	}
	return time.Unix(pick(f, seconds), pick(f, []int64{0, 1000, 120000000, 999999999}))
}

func (f *filler) fields(value reflect.Value, depth int) {
	// In random order, so that the budget does not always run out on the same fields.
	for _, i := range f.random.Perm(value.NumField()) {
		field := value.Type().Field(i)
		if !field.IsExported() || field.Tag.Get("json") == "-" || field.Type == reflect.TypeFor[metav1.TypeMeta]() {
			continue
		}
		chance := f.density
		if depth == 0 {
			chance = 0.85
		}
		if f.budget > 0 && depth < maxDepth && f.random.Float64() < chance {
			f.budget--
			f.fill(value.Field(i), depth+1)
		}
	}
}

func (f *filler) fill(value reflect.Value, depth int) {
	if f.fillSpecial(value.Addr().Interface()) {
		return
	}
	switch typ := value.Type(); typ.Kind() {
	case reflect.String:
		value.SetString(f.text())
	case reflect.Bool:
		value.SetBool(f.oneIn(2))
	case reflect.Int32, reflect.Int64:
		value.SetInt(pick(f, integers))
	case reflect.Float64:
		value.SetFloat(pick(f, floats))
	case reflect.Uint8:
		value.SetUint(f.random.Uint64N(256))
	case reflect.Interface:
		value.Set(reflect.ValueOf(pick(f, []any{f.text(), pick(f, integers), 2.5, true, []any{}})))
	case reflect.Struct:
		f.fields(value, depth)
	case reflect.Pointer:
		value.Set(reflect.New(typ.Elem()))
		if !f.oneIn(5) {
			f.fill(value.Elem(), depth)
		}
	case reflect.Slice:
		length := f.random.IntN(4)
		value.Set(reflect.MakeSlice(typ, length, length))
		for i := range length {
			f.fill(value.Index(i), depth)
		}
	case reflect.Map:
		value.Set(reflect.MakeMap(typ))
		length := f.random.IntN(4)
		if f.oneIn(10) {
			length = 20
		}
		for range length {
			entry := reflect.New(typ.Elem()).Elem()
			f.fill(entry, depth)
			value.SetMapIndex(reflect.ValueOf(f.key()).Convert(typ.Key()), entry)
		}
	default:
		panic("cannot fill a " + typ.String())
	}
}

// key avoids leading digits: Go's natural order is not transitive over keys such as 08, 0x1F and
// 1e3, so its YAML for them depends on the order of map iteration.
func (f *filler) key() string {
	for {
		if word := pick(f, words); word == "" || word[0] < '0' || word[0] > '9' {
			return word
		}
	}
}

// fillSpecial handles the types whose wire form is not that of their fields.
func (f *filler) fillSpecial(target any) bool {
	switch target := target.(type) {
	case *metav1.Time:
		target.Time = f.time()
	case *metav1.MicroTime:
		target.Time = f.time()
	case *metav1.Duration:
		target.Duration = pick(f, durations)
	case *metav1.FieldsV1:
		target.SetRawString(pick(f, fieldSets))
	case *runtime.RawExtension:
		target.Raw = []byte(pick(f, fragments))
	case *apiextensionsv1.JSON:
		target.Raw = []byte(pick(f, fragments))
	case *resource.Quantity:
		*target = resource.MustParse(pick(f, quantities))
	case *intstr.IntOrString:
		*target = pick(f, []intstr.IntOrString{intstr.FromInt32(int32(pick(f, integers))), intstr.FromString(f.text())})
	default:
		return false
	}
	return true
}
