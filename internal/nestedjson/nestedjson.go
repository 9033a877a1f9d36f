// Package nestedjson serves MarshalJSON methods.
package nestedjson

import (
	"bytes"
	"encoding/json"
)

// Marshal is json.Marshal without the escapes for HTML. Those are for the outer encoder to choose, which could not undo them.
func Marshal[Value any](value Value) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}
