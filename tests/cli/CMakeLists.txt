autoconv_command_test(command-converting converting.py)
autoconv_command_test(command-drop-in drop_in.py)
autoconv_command_test(command-many-files many_files.py)
