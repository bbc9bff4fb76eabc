from m3_server.cli import main

main()
