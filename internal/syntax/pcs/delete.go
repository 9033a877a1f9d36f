package pcs

func (e *Editor) deleteResources(l *line) error {
	if err := l.count(1, many, "RESOURCE..."); err != nil {
		return err
	}
	for _, id := range l.words {
		if _, err := e.resource(id); err != nil {
			return err
		}
	}
	for _, id := range l.words {
		if r := e.Resource(id); r != nil { // it may have gone with an earlier one
			e.DeleteResource(r)
		}
	}
	return nil
}
