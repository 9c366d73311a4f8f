package submission

// ReadWhole is Read for work that is yet to be shared out among problems. Its files keep their folders, and are not cleaned.
func ReadWhole(name string) (*Source, error) {
	r, title, err := onDisk(name)
	if err == nil {
		err = r.gather(".", title)
	}
	if err != nil {
		return nil, err
	}
	files, err := Unpack(title, r.files)
	return &Source{Name: title, Files: files, Notes: r.linkNotes()}, err
}
