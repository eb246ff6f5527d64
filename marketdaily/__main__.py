from marketdaily.cli import main

main()
