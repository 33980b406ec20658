"""The parts of the check before launch. Free of torch."""
