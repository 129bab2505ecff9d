autoconv_command_test(migrate-archives archives.py)
autoconv_command_test(migrate-clusters clusters.py)
autoconv_command_test(migrate-documents documents.py)
autoconv_command_test(migrate-sites sites.py)
