"""Make each platform's installers, and the Debian roots and Wine in which they are built and tried."""
