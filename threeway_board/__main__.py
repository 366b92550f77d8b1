from threeway_board import main

raise SystemExit(main())
