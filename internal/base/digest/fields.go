package digest

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Fields finds the fields of a value that are set, however deep they lie. A digest of those
// needs no list of fields, and stays the same when a struct gains one that is not used.
type Fields struct {
	// Skip names the fields to leave out, by their tags.
	Skip []string
	// Replace may give what stands for a struct, such as the digest of a file's content.
	Replace func(v any) (with any, ok bool, err error)
}

// Tag returns what a field is called in stored keys, whole and after the dot. Its tag, such as digest:"Case.Input",
// never changes, so the Go names can. A field with no tag serves only for keys that need not outlast a release.
func Tag(of reflect.Type, field reflect.StructField) (whole, short string) {
	whole = cmp.Or(field.Tag.Get("digest"), of.Name()+"."+field.Name)
	return whole, whole[strings.LastIndexByte(whole, '.')+1:]
}

// Set returns plain data for Of, or nil when nothing is set.
func (f Fields) Set(v any) (any, error) { return f.walk(reflect.ValueOf(v)) }

func (f Fields) walk(v reflect.Value) (any, error) {
	if !v.IsValid() || v.IsZero() {
		return nil, nil
	}
	set := map[string]any{}
	var err error
	add := func(name string, part reflect.Value, read func(reflect.Value) (any, error)) {
		found, partErr := read(part)
		if partErr != nil {
			err = partErr
		} else if found != nil {
			set[name] = found
		}
	}
	switch v.Kind() {
	case reflect.String:
		return []byte(v.String()), nil
	case reflect.Pointer, reflect.Interface:
		return f.held(v.Elem())
	case reflect.Struct:
		if with, ok, err := f.replace(v); ok {
			return with, err
		}
		for field, value := range v.Fields() {
			if whole, short := Tag(v.Type(), field); field.IsExported() && !slices.Contains(f.Skip, whole) {
				add(short, value, f.walk)
			}
		}
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return v.Bytes(), nil
		}
		for i := range v.Len() {
			add(fmt.Sprint(i), v.Index(i), f.held)
		}
	case reflect.Map:
		for key, item := range v.Seq2() {
			add(fmt.Sprint(key), item, f.held)
		}
	default:
		return v.Interface(), nil
	}
	if len(set) == 0 {
		return nil, err
	}
	return set, err
}

// held is walk for what a pointer, a list or a map holds, where 0 and "" are values like any other.
func (f Fields) held(v reflect.Value) (any, error) {
	if v.Kind() != reflect.Struct && v.IsZero() {
		return "zero", nil
	}
	if with, ok, err := f.replace(v); ok {
		return with, err
	}
	return f.walk(v)
}

func (f Fields) replace(v reflect.Value) (with any, ok bool, err error) {
	if f.Replace == nil || v.Kind() != reflect.Struct {
		return nil, false, nil
	}
	return f.Replace(v.Interface())
}
