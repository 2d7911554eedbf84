package summary

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
)

// Encode returns the same bytes for the same summary.
func (p *Package) Encode() []byte { return p.EncodeWith(p.Funcs) }

// EncodeWith is Encode for a package that has these functions in place of its own.
func (p *Package) EncodeWith(functions []*Func) []byte {
	c := &codec{stringIDs: map[string]int{}, typeIDs: map[*Type]int{}}
	c.pkg(p, &functions)
	return c.data
}

// Decode reverses Encode.
func Decode(data []byte) (*Package, error) {
	c := &codec{decoding: true, data: data}
	p := new(Package)
	c.pkg(p, &p.Funcs)
	if c.err == nil && len(c.data) > 0 {
		c.err = errors.New("bytes left over")
	}
	if c.err != nil {
		return nil, fmt.Errorf("damaged package summary: %w", c.err)
	}
	return p, nil
}

// codec writes or reads, so that one description of each structure serves both ways.
// It is hand-written because encoding/gob takes longer over a summary than the checks do,
// and would repeat every name and type.
type codec struct {
	decoding  bool
	data      []byte
	err       error
	stringIDs map[string]int
	typeIDs   map[*Type]int
	strings   []string
	types     []*Type
}

func (c *codec) fail(reason string) {
	if c.err == nil {
		c.err = errors.New(reason)
	}
	c.data = nil
}

func number[N ~int | ~int32 | ~int64 | ~uint8 | ~uint16](c *codec, n *N) {
	if !c.decoding {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	value, size := binary.Varint(c.data)
	if size <= 0 {
		c.fail("cut short")
		return
	}
	*n, c.data = N(value), c.data[size:]
}

func (c *codec) int(n *int) { number(c, n) }

// length guards allocation: every element takes at least one byte.
func (c *codec) length(n int) int {
	c.int(&n)
	if c.decoding && (n < 0 || n > len(c.data)) {
		c.fail("length out of range")
		return 0
	}
	return n
}

func list[T any](c *codec, items *[]T, each func(*codec, *T)) {
	if n := c.length(len(*items)); c.decoding && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(c, &(*items)[i])
	}
}

func (c *codec) bool(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	if c.int(&n); c.decoding {
		*b = n == 1
	}
}

// shared writes a value in full the first time, and as its number after that.
func shared[T comparable](c *codec, value *T, ids map[T]int, table *[]T, body func()) {
	var zero T
	id := 0
	if !c.decoding && *value != zero {
		if id = ids[*value]; id == 0 {
			id = -1
		}
	}
	c.int(&id)
	switch {
	case id == -1:
		body()
		if *table = append(*table, *value); !c.decoding {
			ids[*value] = len(*table)
		}
	case id < 0 || id > len(*table):
		c.fail("reference out of range")
	case id > 0 && c.decoding:
		*value = (*table)[id-1]
	}
}

func (c *codec) string(s *string) {
	shared(c, s, c.stringIDs, &c.strings, func() {
		n := c.length(len(*s))
		if c.decoding {
			*s, c.data = string(c.data[:n]), c.data[n:]
		} else {
			c.data = append(c.data, *s...)
		}
	})
}

func (c *codec) typ(ref **Type) {
	shared(c, ref, c.typeIDs, &c.types, func() {
		if c.decoding {
			*ref = new(Type)
		}
		t := *ref
		c.string(&t.Name)
		c.string(&t.Named)
		number(c, &t.Class)
		number(c, &t.Traits)
		c.typ(&t.Elem)
		list(c, &t.Args, (*codec).typ)
		list(c, &t.Methods, (*codec).string)
	})
}

func (c *codec) pos(p *Pos) {
	c.string(&p.Pkg)
	c.string(&p.File)
	c.int(&p.Line)
	c.int(&p.Col)
}

func (c *codec) pkg(p *Package, functions *[]*Func) {
	c.string(&p.Path)
	c.string(&p.Name)
	c.string(&p.Module)
	c.bool(&p.Dependency)
	list(c, &p.Imports, (*codec).string)
	c.directives(p)
	list(c, &p.Files, (*codec).string)
	list(c, &p.Groups, func(c *codec, g *Group) {
		c.string(&g.Pkg)
		c.string(&g.Name)
		c.string(&g.Version)
	})
	list(c, &p.Markers, func(c *codec, m *Marker) {
		c.bool(&m.Attached)
		c.string(&m.Text)
		c.pos(&m.Pos)
	})
	list(c, &p.Decls, (*codec).decl)
	list(c, functions, (*codec).function)
}

// directives are few and belong to another package, so they go as JSON.
func (c *codec) directives(p *Package) {
	text, err := json.Marshal(p.Directives)
	encoded := string(text)
	if c.string(&encoded); c.decoding {
		err = json.Unmarshal([]byte(encoded), &p.Directives)
	}
	if err != nil {
		c.fail(err.Error())
	}
}

func (c *codec) decl(d *Decl) {
	c.typ(&d.Type)
	c.pos(&d.Pos)
	list(c, &d.Markers, (*codec).string)
	list(c, &d.Methods, func(c *codec, m *Method) {
		c.string(&m.Name)
		c.string(&m.Func)
		c.bool(&m.Abstract)
		list(c, &m.Through, func(c *codec, f *Field) {
			c.string(&f.Owner)
			c.string(&f.Name)
		})
	})
}

func (c *codec) function(ref **Func) {
	if c.decoding {
		*ref = new(Func)
	}
	f := *ref
	c.string(&f.Name)
	c.pos(&f.Pos)
	c.int(&f.Params)
	c.int(&f.Free)
	list(c, &f.TypeParams, (*codec).string)
	c.typ(&f.Sig)
	c.bool(&f.Generated)
	list(c, &f.Blocks, func(c *codec, b *Block) {
		c.int(&b.Start)
		c.int(&b.End)
		list(c, &b.Succs, (*codec).int)
		list(c, &b.Preds, (*codec).int)
	})
	list(c, &f.Instrs, (*codec).instr)
}

func (c *codec) instr(in *Instr) {
	number(c, &in.Op)
	number(c, &in.File)
	number(c, &in.Block)
	number(c, &in.Line)
	number(c, &in.Col)
	c.typ(&in.Type)
	list(c, &in.Args, (*codec).int)
	c.string(&in.Name)
	rare := in.Mode != Now || in.Int != 0 || in.Owner != "" || len(in.Fields) > 0 || len(in.Types) > 0
	if c.bool(&rare); rare {
		number(c, &in.Mode)
		number(c, &in.Int)
		c.string(&in.Owner)
		list(c, &in.Fields, (*codec).string)
		list(c, &in.Types, (*codec).typ)
	}
}
