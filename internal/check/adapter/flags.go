package adapter

import (
	"flag"
	"fmt"
	"reflect"
	"strings"

	"github.com/opvet/opvet/internal/check"
)

// bindFlags gives each of a check's settings a flag, named like its key in .opvet.yml.
func bindFlags(flags *flag.FlagSet, name string, settings *check.Settings) {
	for section, values := range reflect.ValueOf(settings).Elem().Fields() {
		if section.Tag.Get("yaml") != name {
			continue
		}
		for field, value := range values.Fields() {
			key := field.Tag.Get("yaml")
			usage := fmt.Sprintf("the %s setting; see 'opvet explain %s'", key, name)
			switch target := value.Addr().Interface().(type) {
			case *bool:
				flags.BoolVar(target, key, *target, usage)
			case *int:
				flags.IntVar(target, key, *target, usage)
			case *string:
				flags.StringVar(target, key, *target, usage)
			case *[]string:
				flags.Var((*commaList)(target), key, usage+" (comma-separated)")
			}
		}
	}
}

type commaList []string

func (l *commaList) String() string { return strings.Join(*l, ",") }

func (l *commaList) Set(text string) error {
	*l = strings.Fields(strings.ReplaceAll(text, ",", " "))
	return nil
}
