from biaslab.cli.main import main

main()
