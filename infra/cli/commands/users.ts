import { type Command, Option } from 'commander';
import type { Account, AccountKind, Grant, Role } from '#libs/contracts/console.ts';
import { connect } from '../client.ts';
import { dataCommand, type JsonOptions } from '../options.ts';
import { print, printList } from '../print.ts';

interface GrantOptions extends JsonOptions {
  site?: string[];
  allSites?: boolean;
  role?: Role;
}

function grantCommand(parent: Command, usage: string, description: string): Command {
  const addSites = (ids: string, earlier: string[] = []): string[] => [...earlier, ...ids.split(/\s*,\s*/)];
  return dataCommand(parent, usage, description)
    .option('--site <id>', 'a site to reach; repeat it for more; not needed when there is only one', addSites)
    .addOption(new Option('--all-sites', 'every site, and those added later').conflicts('site'))
    .addOption(new Option('--role <role>', 'an owner by default; a viewer only reads').choices(['owner', 'viewer']));
}

function grantOf(name: string, options: GrantOptions): Grant {
  return { name, role: options.role, sites: options.allSites ? 'all' : options.site };
}

function accessOf({ name, role, sites }: Account): string {
  return `${name} is ${role === 'owner' ? 'an owner' : 'a viewer'} of ${sites === 'all' ? 'every site' : sites.join(', ')}.`;
}

function addListAndRevoke(parent: Command, kind: AccountKind): void {
  dataCommand(parent, 'list', `list the ${kind}s`).action(async (options: JsonOptions) => {
    const list = await connect(options).send(`GET ${kind}s`);
    printList(options, list, ['name', 'role', 'sites', 'last_seen_at']);
  });
  dataCommand(parent, 'revoke <name>', `end a ${kind}'s access at once`).action(
    async (name: string, options: JsonOptions) =>
      print(options, await connect(options).send(`DELETE ${kind}s/:name`, { name }), `Revoked ${name}.`),
  );
}

export function userCommands(program: Command): void {
  const users = program.command('users').description('invite people to the console');
  grantCommand(users, 'invite <name>', 'print a one-time sign-in link; a name or an email will do').action(
    async (name: string, options: GrantOptions) => {
      const user = await connect(options).send('POST users', grantOf(name, options));
      print(
        options,
        user,
        `${accessOf(user)} This link signs them in once, within 7 days:\n${user.url}${user.emailed ? '\nIt has been emailed to them too.' : ''}`,
      );
    },
  );
  addListAndRevoke(users, 'user');

  const tokens = program.command('tokens').description('issue API tokens to scripts and other systems');
  grantCommand(tokens, 'create <name>', 'print a new token').action(async (name: string, options: GrantOptions) => {
    const token = await connect(options).send('POST tokens', grantOf(name, options));
    print(options, token, `${accessOf(token)} Its token is shown only now:\n${token.token}`);
  });
  addListAndRevoke(tokens, 'token');
}
