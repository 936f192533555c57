package model

// fields goes over the fields of one object: to write all that are set, or to read the one at key.
type fields struct {
	w *fileWriter // nil when reading

	r     *fileReader
	key   []byte
	found bool
}

// reads reports whether key is the field to read.
func (f *fields) reads(key string) bool {
	if f.w != nil || f.found {
		return false
	}
	f.found = string(f.key) == key
	return f.found
}

// writes starts the field at key, if it is to be written.
func (f *fields) writes(key string, set bool) bool {
	if f.w == nil || !set {
		return false
	}
	f.w.key(key)
	return true
}

func field[T any](f *fields, key string, at *T, set bool, write func(*fileWriter, T), read func(*fileReader) T) {
	if f.writes(key, set) {
		write(f.w, *at)
	} else if f.reads(key) {
		*at = read(f.r)
	}
}

func text(f *fields, key string, at *string) {
	field(f, key, at, *at != "", (*fileWriter).string, (*fileReader).text)
}

// word is text for strings that recur.
func word[T ~string](f *fields, key string, at *T) {
	if f.writes(key, *at != "") {
		f.w.string(string(*at))
	} else if f.reads(key) {
		*at = T(f.r.word())
	}
}

func choice[T term](f *fields, key string, at *T) {
	if f.writes(key, *at != 0) {
		f.w.string((*at).String())
	} else if f.reads(key) {
		if err := readTerm(at, key, f.r.word()); err != nil {
			f.r.fail(err.Error())
		}
	}
}

func number(f *fields, key string, at *int, set bool) {
	field(f, key, at, set, (*fileWriter).number, (*fileReader).number)
}

func flag(f *fields, key string, at *bool) {
	field(f, key, at, *at, (*fileWriter).flag, (*fileReader).flag)
}

func value(f *fields, key string, at *Value) {
	field(f, key, at, at.kind != Absent, (*fileWriter).value, func(r *fileReader) Value { return r.value(0) })
}

func texts(f *fields, key string, at *[]string) {
	list(f, key, at, (*fileWriter).string, (*fileReader).word)
}

func list[T any](f *fields, key string, at *[]T, write func(*fileWriter, T), read func(*fileReader) T) {
	if f.writes(key, len(*at) > 0) {
		f.w.open('[')
		for _, item := range *at {
			f.w.member()
			write(f.w, item)
		}
		f.w.close(']')
	} else if f.reads(key) {
		*at = readList(f.r, func() T { return read(f.r) })
	}
}

func optional[T any](f *fields, key string, at **T, of func(*T, *fields)) {
	field(f, key, at, *at != nil,
		func(w *fileWriter, item *T) { writeObject(w, item, of) }, func(r *fileReader) *T { return readObject(r, of) })
}

func pointers[T any](f *fields, key string, at *[]*T, of func(*T, *fields)) {
	list(f, key, at, func(w *fileWriter, item *T) { writeObject(w, item, of) }, func(r *fileReader) *T { return readObject(r, of) })
}

func objects[T any](f *fields, key string, at *[]T, of func(*T, *fields)) {
	list(f, key, at, func(w *fileWriter, item T) { writeObject(w, &item, of) }, func(r *fileReader) T { return *readObject(r, of) })
}

func writeObject[T any](w *fileWriter, item *T, of func(*T, *fields)) {
	w.open('{')
	of(item, &fields{w: w})
	w.close('}')
}

func readObject[T any](r *fileReader, of func(*T, *fields)) *T {
	item, f := new(T), &fields{r: r}
	r.object(func(key []byte) {
		f.key, f.found = key, false
		if of(item, f); !f.found {
			r.unknownField()
		}
	})
	return item
}
