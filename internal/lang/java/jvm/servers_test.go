package jvm

import "testing"

func TestReadCompiledRefusesWordsAmongTheClasses(t *testing.T) {
	const output = "\x00\x00\x00\x03" + "\x00\x00\x00\x00" + "\x00\x00\x00\x01A" + "\x00\x00\x00\x04code"
	if _, classes, ok := ReadCompiled([]byte(output)); !ok || len(classes) != 1 || string(classes[0].Data) != "code" {
		t.Fatalf("got %v, %t", classes, ok)
	}
	for at := range len(output) + 1 {
		if _, classes, ok := ReadCompiled([]byte(output[:at] + "Full thread dump" + output[at:])); ok {
			t.Errorf("with words at byte %d, got %v", at, classes)
		}
	}
}
