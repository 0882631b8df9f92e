#!/bin/sh
# macOS: double-click this file. It fetches uv, which fetches Python, both into .tools/ beside the code.
cd "$(dirname "$0")/.." || exit 1
tools="$PWD/.tools"
PATH="$tools/uv:$PATH"
export UV_PYTHON_INSTALL_DIR="$tools/python"

if ! command -v uv >/dev/null; then
  echo "Fetching Python. This happens once, and takes a minute."
  curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$tools/uv" sh
fi
UV_PROJECT_ENVIRONMENT="$tools/launcher" uv run --no-dev tenagain serve --open "$@" && exit

echo "Ten Again stopped: the lines above say why. The first start needs the internet. Press Return to close."
read -r _
exit 1
