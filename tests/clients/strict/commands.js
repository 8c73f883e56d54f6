import { ok } from 'node:assert/strict'

const ROOT = 0

/** The game builds the command tree from its leaves up, so it refuses a cycle or a child that is not there. */
export class Commands {
  on = {
    declare_commands: ({ nodes, rootIndex }) => {
      ok(nodes[rootIndex]?.flags.command_node_type === ROOT, 'the root is not a root node')
      const visit = (index, ancestors) => {
        ok(nodes[index], `there is no node ${index}`)
        ok(!ancestors.includes(index), `node ${index} is its own descendant`)
        const { children, redirectNode, extraNodeData } = nodes[index]
        ok(redirectNode === undefined || nodes[redirectNode], `there is no node ${redirectNode}`)
        ok(extraNodeData?.parser !== 'minecraft:message', `${extraNodeData?.name} would make the game sign the command`)
        for (const child of children) visit(child, [...ancestors, index])
      }
      visit(rootIndex, [])
    },
  }
}
