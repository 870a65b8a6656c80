import which from 'which';

const COMMANDS: [manager: string, command: string][] = [
  ['brew', 'brew install --cask google-chrome@canary'],
  ['winget', 'winget install Google.Chrome.Canary'],
  ['snap', 'sudo snap install chromium'],
  ['apt-get', 'sudo apt-get update && sudo apt-get install -y chromium'],
  ['dnf', 'sudo dnf install -y chromium'],
  ['pacman', 'sudo pacman -S chromium'],
  ['apk', 'sudo apk add chromium'],
];

export function installAdvice(): string {
  const [, command = 'npx playwright install chromium'] =
    COMMANDS.find(([manager]) => which.sync(manager, { nothrow: true })) ?? [];
  return `Name one with --browser or WEBMCP_BROWSER, or install one:\n  ${command}`;
}
