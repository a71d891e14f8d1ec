from importlib.metadata import files


def test_the_package_carries_the_notices_of_its_dependencies() -> None:
    notices = "".join(file.read_text("utf-8") for file in files("sumgrid") or [] if "licenses" in file.parts)
    for words in "Timothy A. Davis", "WHATWG", "pyo3":
        assert words in notices
