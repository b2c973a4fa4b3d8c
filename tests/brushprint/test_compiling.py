from brushprint.compiling import compiled


def test_a_kernel_runs_where_its_machine_code_cannot_be_stored():
    # Numba finds no place for a function without a file, just as in a read-only install.
    assert compiled(eval("lambda number: 2 * number"))(21) == 42
