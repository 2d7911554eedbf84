package load

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheAccessorsOfUnusedGroupsAreTrimmed(t *testing.T) {
	used := groupsInUse{"CoreV1": true}
	for decl, want := range map[string]string{
		"func (c *Clientset) AppsV1beta2() apps.AppsV1beta2Interface": "func (c *Clientset) AppsV1beta2()",
		"type I interface {AppsV1() a.AppsV1Interface; CoreV1() c.CoreV1Interface}": "type I interface {AppsV1(); " +
			"CoreV1() c.CoreV1Interface}",
		"type Clientset struct {appsV1 *a.AppsV1Client}": "type Clientset struct {appsV1 *struct{}}",
		"func (w *Widget) ToV1() v1.WidgetInterface":     "func (w *Widget) ToV1() v1.WidgetInterface",
	} {
		assert.Equal(t, want, used.trim(decl))
	}
}
