from ambushlab.cli import main

main()
