from tenagain_bridge.cli import main

main()
