package main

// target is a system to build for, in Go's terms.
type target struct{ os, arch string }

var targets = []target{
	{"linux", "amd64"}, {"linux", "arm64"}, {"linux", "ppc64le"}, {"linux", "s390x"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"},
}

func (t target) String() string { return t.os + "/" + t.arch }

func (t target) isWindows() bool { return t.os == "windows" }

// environment turns cgo off, through which the packages net and os/user would link the C library.
func (t target) environment() []string {
	return []string{"GOOS=" + t.os, "GOARCH=" + t.arch, "CGO_ENABLED=0"}
}

func (t target) program() string {
	if t.isWindows() {
		return "pacelab.exe"
	}
	return "pacelab"
}

func (t target) folder(version string) string {
	return "pacelab-" + version + "-" + t.os + "-" + t.arch
}

func (t target) archive(version string) string {
	if t.isWindows() {
		return t.folder(version) + ".zip"
	}
	return t.folder(version) + ".tar.gz"
}
