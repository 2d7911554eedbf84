package summary

// Func is a function in SSA form. A value is the index of the instruction that makes it.
// Parameters come first, then free variables. Constants and references to globals and functions
// are instructions too, but belong to no block.
type Func struct {
	// Name is "import/path.F" or "import/path.T.M"; a function literal adds "$1" to its parent's.
	Name         string
	Pos          Pos
	Params, Free int
	TypeParams   []string // the Type.Name of each, the receiver's first
	Sig          *Type    // without the receiver
	Generated    bool
	Blocks       []Block
	Instrs       []Instr
}

// Block holds Instrs[Start:End]; the last of them decides among Succs.
type Block struct {
	Start, End   int
	Succs, Preds []int
}

// Op is what an instruction does.
type Op uint8

// The operations, with their Args and Name.
const (
	Other      Op = iota
	Param         //
	Free          // the address of a captured variable
	Zero          // nil, false, 0, "" or an empty struct
	Const         // Name is the text of a string, Int the value of an integer or 1 for true
	Global        // the address of variable Name
	FuncRef       // function Name
	Closure       // function Name with its bindings
	Bound         // method Name bound to a receiver
	Alloc         // the address of a new variable; Int is 1 if it may outlive the call
	Phi           // one Arg for each predecessor
	Call          // function Name; the receiver is the first Arg
	Invoke        // interface method Name, as "import/path.Interface.Method"; the receiver first
	CallValue     // the function, then its arguments
	Builtin       // built-in function Name
	BinOp         // operator Name; in a comparison a constant stands on the right
	UnOp          // operator Name
	Convert       // any conversion but Box, and slicing
	Box           // a concrete value put in an interface
	Assert        // to Types[0]; Int is 1 for the comma-ok form
	TypeSwitch    // a tuple: the index in Types that matched, then the value as each of them
	Extract       // member Int of a tuple
	Load          // address
	Store         // address, value
	FieldAddr     // field Name of struct Owner, from a pointer
	FieldValue    // field Name of struct Owner, from a value
	IndexAddr     // slice or array pointer, index
	Lookup        // map or array, key; Int is 1 for the comma-ok form
	MapUpdate     // map, key, value
	Composite     // a struct with the given Fields, or an array
	Make          // a map, slice or channel
	Range         // starts on a map, a string or an iterator function
	Next          // a tuple: more, key, value
	Recv          // channel
	Send          // channel, value
	Select        // the channels; Int is 1 if it blocks
	RunDefers     //
	Jump          //
	If            // condition, never a negation; the first successor is for true
	Switch        // tag, then one constant for each successor; a default has the tag again
	Return        // the results
	Panic         // also a call that ends the process
)

// Mode is how a call is made.
type Mode uint8

// The modes.
const (
	Now Mode = iota
	Go
	Defer
)

// Instr is one instruction.
type Instr struct {
	Op    Op
	Mode  Mode
	File  uint16 // index in Package.Files
	Block int32  // -1 for none
	Line  int32
	Col   int32
	Type  *Type // never nil; an empty tuple when there is no value
	Args  []int
	Name  string
	Int   int64
	// Owner is the Type.Named of a field's struct. For a string constant that is one literal with
	// a formatting verb, it is the literal as written. For a duration under a millisecond it is set
	// if that was written with a unit.
	Owner  string
	Fields []string
	// Types are the type arguments of a generic function, or the types tested.
	Types []*Type
}

// IsCall reports whether the instruction calls anything but a built-in function.
func (in *Instr) IsCall() bool { return in.Op == Call || in.Op == Invoke || in.Op == CallValue }
