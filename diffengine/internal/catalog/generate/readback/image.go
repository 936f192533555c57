package readback

import (
	"bytes"
	"debug/elf"
	"debug/gosym"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
)

// image is a Go program for Linux on amd64, as it would lie in memory. It needs no symbol table:
// the Go runtime's own table of functions survives stripping.
type image struct {
	file      []byte
	segments  []*elf.Prog
	functions map[uint64]*gosym.Func // by entry address
	relocated map[uint64]uint64      // the pointers that the loader fills in
}

func openImage(path string) (*image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	clearNullSection(data)
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil || file.Machine != elf.EM_X86_64 {
		return nil, errors.Join(errors.New("reading back is scanned only in the build for linux_amd64"), err)
	}
	im := &image{file: data, segments: file.Progs, functions: map[uint64]*gosym.Func{}, relocated: map[uint64]uint64{}}
	text, lines := file.Section(".text"), file.Section(".gopclntab")
	if lines == nil {
		lines = file.Section(".data.rel.ro.gopclntab")
	}
	if text == nil || lines == nil {
		return nil, errors.New("it has no table of Go functions")
	}
	table, err := gosym.NewTable(nil, gosym.NewLineTable(im.at(lines.Addr, lines.Size), text.Addr))
	if err != nil {
		return nil, fmt.Errorf("its table of Go functions: %w", err)
	}
	for i := range table.Funcs {
		im.functions[table.Funcs[i].Entry] = &table.Funcs[i]
	}
	if section := file.Section(".rela"); section != nil {
		const entrySize = 24 // address, kind, value
		for entries := im.at(section.Addr, section.Size); len(entries) >= entrySize; entries = entries[entrySize:] {
			im.relocated[binary.LittleEndian.Uint64(entries)] = binary.LittleEndian.Uint64(entries[16:])
		}
	}
	return im, nil
}

// clearNullSection zeroes the first section header, as the format demands. Some packagers' tools
// leave values there, and debug/elf then refuses the file.
func clearNullSection(data []byte) {
	const headerSize, tableOffsetAt = 64, 0x28
	if len(data) < headerSize {
		return
	}
	if start := binary.LittleEndian.Uint64(data[tableOffsetAt:]); start > 0 && start <= uint64(len(data)-headerSize) {
		clear(data[start : start+headerSize])
	}
}

// at returns up to size bytes at an address.
func (im *image) at(address, size uint64) []byte {
	for _, s := range im.segments {
		if s.Type == elf.PT_LOAD && address >= s.Vaddr && address-s.Vaddr < s.Filesz && s.Off+s.Filesz <= uint64(len(im.file)) {
			rest := im.file[s.Off+address-s.Vaddr : s.Off+s.Filesz]
			return rest[:min(size, uint64(len(rest)))]
		}
	}
	return nil
}

// functionAt returns the function whose code, or whose func value, is at an address. It may be nil.
func (im *image) functionAt(address uint64) *gosym.Func {
	if f, ok := im.functions[address]; ok {
		return f
	}
	if target, ok := im.relocated[address]; ok {
		return im.functions[target]
	}
	if pointer := im.at(address, 8); len(pointer) == 8 {
		return im.functions[binary.LittleEndian.Uint64(pointer)]
	}
	return nil
}
