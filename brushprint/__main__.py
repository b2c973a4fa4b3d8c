from brushprint.cli import main

raise SystemExit(main())
