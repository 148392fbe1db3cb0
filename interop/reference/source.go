// What reflection cannot see in an API package: comment markers, constants, and the protobuf
// field numbers that the generated code really uses.

package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// markers are comment lines such as "+listType=map", by name.
type markers map[string][]string

func (m markers) has(name string) bool { return len(m[name]) > 0 }

func (m markers) first(name string) string {
	if !m.has(name) {
		return ""
	}
	return m[name][0]
}

type constant struct {
	name, typeName string
	value          ast.Expr
	file           *ast.File
}

type source struct {
	// The module and its version.
	module string
	// By "Type" or "Type.Field".
	markers map[string]markers
	// By "Type.Field".
	tags      map[string]int
	constants []constant
}

var sources = map[string]*source{}

var moduleCache = sync.OnceValue(func() string {
	return strings.TrimSpace(string(must(exec.Command("go", "env", "GOMODCACHE").Output())))
})

// must panics on an error. Only the ledger command uses it, where an error means a damaged module cache.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// moduleOf finds the module that gave this program a package.
func moduleOf(importPath string) *debug.Module {
	build, _ := debug.ReadBuildInfo()
	for _, module := range build.Deps {
		if strings.HasPrefix(importPath, module.Path+"/") {
			return module
		}
	}
	panic("this program was not built with " + importPath)
}

// sourceOf reads the version of a package that this program was built with.
func sourceOf(importPath string) *source {
	if sources[importPath] != nil {
		return sources[importPath]
	}
	module := moduleOf(importPath)
	s := &source{module: module.Path + "@" + module.Version, markers: map[string]markers{}, tags: map[string]int{}}
	directory := filepath.Join(moduleCache(), s.module, strings.TrimPrefix(importPath, module.Path))
	for _, entry := range must(os.ReadDir(directory)) {
		name := filepath.Join(directory, entry.Name())
		switch {
		case entry.Name() == "generated.pb.go":
			s.readTags(string(must(os.ReadFile(name))))
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.Contains(entry.Name(), "generated"):
			s.readDeclarations(must(parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)))
		}
	}
	sources[importPath] = s
	return s
}

// decoderLine matches the three lines of a generated decoder that give a message, a tag and a field.
var decoderLine = regexp.MustCompile(`(?m)^func \(m \*(\w+)\) Unmarshal\(|^\t\tcase (\d+):$|wrong wireType = %d for field (\w+)"`)

// readTags takes the field numbers from the generated decoder, because some struct tags disagree with it.
func (s *source) readTags(code string) {
	var message string
	var tag int
	for _, match := range decoderLine.FindAllStringSubmatch(code, -1) {
		messageName, tagNumber, fieldName := match[1], match[2], match[3]
		switch {
		case messageName != "":
			message = messageName
		case tagNumber != "":
			tag = must(strconv.Atoi(tagNumber))
		case s.tags[message+"."+fieldName] == 0:
			s.tags[message+"."+fieldName] = tag
		}
	}
}

func (s *source) readDeclarations(file *ast.File) {
	previousEnd := file.Name.End()
	for _, declaration := range file.Decls {
		if general, ok := declaration.(*ast.GenDecl); ok {
			for _, spec := range general.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					// A type's markers may stand apart from its doc comment.
					above := slices.DeleteFunc(slices.Clone(file.Comments), func(group *ast.CommentGroup) bool {
						return group.Pos() < previousEnd || group.Pos() > spec.Pos()
					})
					s.readType(spec, above)
				case *ast.ValueSpec:
					if general.Tok == token.CONST && len(spec.Values) == 1 {
						s.readConstant(spec, file)
					}
				}
			}
		}
		previousEnd = declaration.End()
	}
}

func (s *source) readType(spec *ast.TypeSpec, comments []*ast.CommentGroup) {
	s.markers[spec.Name.Name] = readMarkers(comments...)
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		return
	}
	for _, field := range structure.Fields.List {
		name := lastName(field.Type)
		if len(field.Names) > 0 {
			name = field.Names[0].Name
		}
		s.markers[spec.Name.Name+"."+name] = readMarkers(field.Doc)
	}
}

func (s *source) readConstant(spec *ast.ValueSpec, file *ast.File) {
	typeName := lastName(spec.Type)
	if conversion, ok := spec.Values[0].(*ast.CallExpr); ok && typeName == "" {
		typeName = lastName(conversion.Fun)
	}
	s.constants = append(s.constants, constant{spec.Names[0].Name, typeName, spec.Values[0], file})
}

func lastName(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.Ident:
		return expression.Name
	case *ast.SelectorExpr:
		return expression.Sel.Name
	case *ast.StarExpr:
		return lastName(expression.X)
	}
	return ""
}

func readMarkers(groups ...*ast.CommentGroup) markers {
	found := markers{}
	for _, group := range groups {
		for line := range strings.Lines(group.Text()) {
			if marker, ok := strings.CutPrefix(strings.TrimSpace(line), "+"); ok {
				name, value, _ := strings.Cut(marker, "=")
				found[name] = append(found[name], strings.TrimSpace(value))
			}
		}
	}
	return found
}

// valueOf evaluates a string constant.
func (s *source) valueOf(name string) string {
	found := s.constants[slices.IndexFunc(s.constants, func(c constant) bool { return c.name == name })]
	return s.evaluate(found.value, found.file)
}

func (s *source) evaluate(expression ast.Expr, file *ast.File) string {
	switch expression := expression.(type) {
	case *ast.BasicLit:
		return must(strconv.Unquote(expression.Value))
	case *ast.Ident:
		return s.valueOf(expression.Name)
	case *ast.CallExpr:
		return s.evaluate(expression.Args[0], file)
	case *ast.BinaryExpr:
		return s.evaluate(expression.X, file) + s.evaluate(expression.Y, file)
	case *ast.SelectorExpr:
		for _, imported := range file.Imports {
			importPath := must(strconv.Unquote(imported.Path.Value))
			alias := path.Base(importPath)
			if imported.Name != nil {
				alias = imported.Name.Name
			}
			if alias == lastName(expression.X) {
				return sourceOf(importPath).valueOf(expression.Sel.Name)
			}
		}
	}
	panic(fmt.Sprintf("cannot evaluate a constant of the form %T", expression))
}
