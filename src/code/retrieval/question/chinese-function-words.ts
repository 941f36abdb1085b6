/** Words that shape a question, and say nothing of its subject. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `的 了 是 在 和 与 或 及 把 被 给 对 从 到 向 时 中 里 上 下 后 前 会 能 要 有 带 吗 呢 吧 啊 我 你 它 这 那 哪 个 些 都 就 也 还 又 并 请 让 用
   如何 怎么 怎样 怎么样 什么 为什么 为何 哪里 哪儿 哪个 哪些 哪一 是否 是不是 有没有 这个 那个 这些 一个 一下 时候 之后 之前 以及 然后 可以
   进行 通过 使用 实现 工作 原理 逻辑 代码 地方 相关 关于 我们 介绍 解释 说明 机制 过程 方式 具体 负责 如果 整个 整体`.split(
    /\s+/,
  ),
);
