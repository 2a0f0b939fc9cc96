"""The probability course. `blocks` is what a lesson is written with, and `page` shows one."""
