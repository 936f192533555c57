package readback

import (
	"debug/gosym"
	"iter"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// usage is what some code does with a resource's data. Keys are top-level attributes.
type usage struct {
	sets, gets map[string]bool
	// setsUnseen is true if it sets a key that is not a constant.
	setsUnseen bool
	// mentions has the functions that it calls or takes as values.
	mentions []*gosym.Func
}

func newUsage() *usage { return &usage{sets: map[string]bool{}, gets: map[string]bool{}} }

// instruction is a machine instruction with the address to which it refers, if any.
type instruction struct {
	x86asm.Inst
	target uint64
}

func (im *image) instructions(f *gosym.Func) iter.Seq[instruction] {
	return func(yield func(instruction) bool) {
		code := im.at(f.Entry, f.End-f.Entry)
		for offset := 0; offset < len(code); {
			decoded, err := x86asm.Decode(code[offset:], 64)
			if err != nil {
				offset++
				continue
			}
			offset += decoded.Len
			in, next := instruction{Inst: decoded}, int64(f.Entry)+int64(offset)
			if relative, ok := decoded.Args[0].(x86asm.Rel); ok {
				in.target = uint64(next + int64(relative))
			} else if memory, ok := decoded.Args[1].(x86asm.Mem); ok && decoded.Op == x86asm.LEA && memory.Base == x86asm.RIP {
				in.target = uint64(next + int64(int32(memory.Disp)))
			}
			if !yield(in) {
				return
			}
		}
	}
}

// stringArgument follows the registers in which Go passes a method's first string argument: its
// address in RBX and its length in RCX. A zero means that the register holds no constant.
type stringArgument struct{ address, length uint64 }

func (a *stringArgument) follow(in instruction) {
	switch in.Args[0] {
	case x86asm.RBX, x86asm.EBX:
		a.address = in.target
	case x86asm.RCX, x86asm.ECX:
		a.length = 0
		if length, ok := in.Args[1].(x86asm.Imm); ok && in.Op == x86asm.MOV {
			a.length = uint64(length)
		}
	}
}

// usageOf reads one function.
func (im *image) usageOf(f *gosym.Func) *usage {
	u := newUsage()
	var key stringArgument
	for in := range im.instructions(f) {
		key.follow(in)
		if other := im.functionAt(in.target); other != nil {
			if _, method, ok := strings.Cut(other.Name, "helper/schema.(*ResourceData)."); ok {
				u.noteCall(method, string(im.at(key.address, key.length)))
			} else {
				u.mentions = append(u.mentions, other)
			}
		}
		if in.Op == x86asm.CALL {
			key = stringArgument{}
		}
	}
	return u
}

func (u *usage) noteCall(method, key string) {
	top, _, _ := strings.Cut(key, ".")
	switch {
	case method == "Set" && key != "":
		u.sets[top] = true
	case method == "Set" || method == "Set-fm": // the second is the method taken as a value
		u.setsUnseen = true
	case strings.HasPrefix(strings.ToLower(method), "get"):
		u.gets[top] = true
	}
}
