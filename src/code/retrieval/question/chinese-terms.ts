/**
 * General programming and business terms. Entries are separated by `;` or a line end. Each has one or more Chinese
 * words joined by `/`, then the English words that code uses for them, the usual one first; `_` joins a phrase.
 */
export const CHINESE_TERMS = `
登录/登陆/登入 login signin authenticate; 登出/退出登录 logout signout; 注销 logout unregister; 注册 register signup; 用户 user
账号/账户/帐号/帐户 account; 密码 password; 口令 password passphrase; 用户名 username; 昵称 nickname; 头像 avatar; 身份 identity
认证/身份验证 authenticate auth; 鉴权 auth authorize; 授权 authorize grant; 权限 permission; 角色 role; 令牌 token; 会话 session
凭证/凭据 credential; 证书 certificate; 签名 sign signature; 验签 verify_signature; 加密 encrypt; 解密 decrypt; 密钥/秘钥 key secret
公钥 public_key; 私钥 private_key; 哈希/散列 hash; 摘要 digest summary; 盐/加盐 salt; 随机 random; 随机数 random nonce; 安全 security safe
漏洞 vulnerability; 攻击 attack; 注入 inject; 跨域 cors cross_origin; 跨站 cross_site csrf xss; 伪造 forgery; 转义 escape; 脱敏 mask redact
白名单 allowlist whitelist; 黑名单 blocklist blacklist; 验证码 captcha code; 单点登录 sso; 双因素 two_factor; 审计 audit; 匿名 anonymous
访客/游客 guest; 管理员 admin; 超级用户 superuser; 租户 tenant; 组织 organization; 团队 team; 成员 member; 邀请 invite; 封禁 ban
校验 check verify validate; 验证 validate verify check; 检查 check; 检测 detect; 核对 verify; 断言 assert; 合法/有效 valid; 非法/无效 invalid
请求 request; 响应 response; 回复/应答 reply; 客户端 client; 服务端/服务器 server; 服务 service; 微服务 microservice; 网关 gateway
代理 proxy agent; 反向代理 reverse_proxy; 负载均衡 load_balance; 负载 load payload; 载荷 payload; 路由 route router; 路由器 router
中间件 middleware; 拦截器 interceptor; 拦截 intercept; 过滤器 filter; 过滤/筛选 filter; 处理器 handler processor; 处理 handle process
处理函数/处理程序 handler; 控制器 controller; 端点 endpoint; 接口 interface api; 协议 protocol; 端口 port; 主机 host; 域名 domain host
地址 address; 网址 url; 链接 link url; 路径 path; 请求头/响应头/头部/标头 header; 请求体/响应体/正文 body; 状态码 status_code
查询参数 query_param; 查询字符串 query_string; 表单 form; 重定向 redirect; 转发 forward; 跳转 redirect navigate; 连接 connect connection
连接池 connection_pool; 断开 disconnect; 重连 reconnect; 握手 handshake; 心跳 heartbeat ping; 长连接 keep_alive; 套接字 socket
网络 network; 带宽 bandwidth; 延迟 delay latency; 超时 timeout; 重试 retry; 退避 backoff; 限流 rate_limit throttle; 熔断 circuit_breaker
降级 fallback degrade; 回退/兜底 fallback; 上传 upload; 下载 download; 发送 send; 接收 receive; 传输 transport transfer; 推送 push
拉取 pull fetch; 轮询 poll; 广播 broadcast; 订阅 subscribe subscription; 发布 publish release; 取消订阅/退订 unsubscribe; 监听 listen watch
监听器 listener; 数据包 packet; 帧 frame; 报文/消息 message; 分块 chunk; 分片 shard chunk; 流 stream; 流式 stream; 管道 pipe pipeline
通道/信道/频道 channel; 隧道 tunnel; 防火墙 firewall; 来源 origin source; 远程 remote; 本地 local; 预检 preflight; 协商 negotiate
压缩 compress; 解压/解压缩 decompress; 编码 encode encoding; 解码 decode; 序列化 serialize marshal; 反序列化 deserialize unmarshal
解析 parse resolve; 解析器 parser resolver; 格式化 format; 格式 format; 转换 convert transform; 转换器 converter; 映射 map mapping
绑定 bind; 解绑 unbind; 规范化/标准化/归一化 normalize; 字符集 charset; 静态资源 static asset; 资源 resource; 媒体 media; 内容 content
数据库 database; 数据 data; 数据源 datasource; 数据集 dataset; 数据表 table; 表 table; 表格 table grid; 字段 field column; 列 column; 行 row line
记录 record log; 主键 primary_key; 外键 foreign_key; 索引 index; 唯一 unique; 约束 constraint; 关系 relation; 关联 related association
查询 query; 查询集 queryset; 子查询 subquery; 语句 statement; 游标 cursor; 事务 transaction; 提交 commit submit; 回滚 rollback
保存点 savepoint; 迁移 migration migrate; 模式 schema mode pattern; 模型 model; 实体 entity; 仓库 repository warehouse; 仓储 repository
持久化 persist; 存储 storage store; 保存 save; 插入 insert; 更新 update; 删除 delete remove; 移除 remove; 清除/清空 clear; 清理 cleanup clean
新增/添加/增加 add; 创建/新建 create; 修改 modify update; 编辑 edit; 替换 replace; 覆盖 override overwrite; 合并 merge; 拆分/分割 split
分组 group; 聚合 aggregate; 排序 sort order; 分页 paginate page; 偏移/偏移量 offset; 计数 count; 求和 sum; 平均 average; 去重 deduplicate distinct
批量 batch bulk; 批处理 batch; 导入 import; 导出 export; 备份 backup; 恢复 restore recover resume; 快照 snapshot; 归档 archive
复制 copy replicate; 拷贝 copy; 克隆 clone; 副本 replica copy; 主从 primary replica; 集群 cluster; 节点 node; 分区 partition; 分布式 distributed
一致性 consistency; 幂等 idempotent; 缓存 cache; 命中 hit; 过期 expire; 失效 invalidate; 淘汰/驱逐 evict; 刷新 refresh flush; 预热 warm; 预加载 preload prefetch
懒加载/惰性 lazy; 缓冲/缓冲区 buffer; 搜索/检索 search; 查找 find lookup; 匹配 match; 模糊 fuzzy; 全文 fulltext; 分词 tokenize; 排名 rank; 评分/得分/分数 score
文件 file; 文件名 filename; 文件夹 folder directory; 目录 directory; 文件系统 filesystem; 扩展名/后缀 extension suffix; 前缀 prefix; 临时 temporary
读取 read; 写入 write; 追加 append; 打开 open; 关闭 close shutdown; 加载/载入 load; 卸载 unload unmount uninstall; 重载 reload overload; 重命名 rename
移动 move; 附件 attachment; 磁盘 disk; 符号链接/软链接 symlink; 遍历 walk traverse iterate; 扫描 scan; 截断 truncate; 二进制 binary; 字节 byte; 文本 text
函数 function; 方法 method; 类 class; 对象 object; 实例 instance; 实例化 instantiate; 属性 property attribute; 变量 variable; 常量 constant
参数 parameter argument; 返回值 return; 返回 return; 类型 type; 泛型 generic; 枚举 enum; 结构体 struct; 模块 module; 包 package; 命名空间 namespace
库 library; 框架 framework; 插件 plugin; 扩展 extension extend; 钩子 hook; 回调 callback; 闭包 closure; 装饰器 decorator; 注解 annotation; 注释 comment
继承 inherit extend; 父类/基类 base parent; 子类 subclass; 重写 override rewrite; 抽象 abstract; 构造 construct; 构造函数/构造器 constructor; 析构 destructor drop
工厂 factory; 单例 singleton; 适配器 adapter; 适配 adapt; 观察者 observer; 策略 strategy policy; 构建器/建造者 builder; 包装/封装 wrap; 委托 delegate
依赖 dependency; 依赖注入 dependency_injection; 容器 container; 上下文 context; 作用域 scope; 生命周期 lifecycle lifetime; 反射 reflect; 宏 macro
指针 pointer; 引用 reference; 句柄 handle; 描述符 descriptor; 迭代 iterate; 迭代器 iterator; 生成器 generator; 生成 generate; 循环 loop cycle; 递归 recursive
条件 condition; 分支 branch; 表达式 expression; 运算符/操作符 operator; 操作 operation action; 动作/行为 action; 赋值 assign; 声明 declare; 定义 define
调用 call invoke; 执行 execute run; 运行 run; 运行时 runtime; 应用 apply app; 应用程序 application; 程序 program; 脚本 script; 命令 command
命令行 cli command_line; 终端 terminal; 控制台 console; 输入 input; 输出 output; 打印 print; 提示 prompt hint; 选项 option; 标志/标记 flag mark; 开关 toggle switch
字符串 string; 字符 character; 数字 number; 整数 integer; 浮点数/浮点 float; 小数 decimal; 布尔 boolean; 空值 null; 数组 array; 列表 list; 字典 dictionary map
集合 set collection; 元组 tuple; 队列 queue; 栈 stack; 堆 heap; 堆栈 stack; 链表 linked_list; 树 tree; 前缀树/字典树 trie; 图 graph; 边 edge; 根 root; 叶子 leaf
父节点 parent; 子节点 child; 键 key; 值 value; 元素 element; 条目 entry item; 切片 slice; 范围 range; 区间 interval range; 长度 length; 大小 size; 容量 capacity
正则/正则表达式 regex; 通配符 wildcard; 占位符 placeholder; 分隔符 separator delimiter; 模板 template; 拼接 concat join; 比较 compare; 相等 equal; 差异 diff
算法 algorithm; 计算 calculate compute; 求值 evaluate; 矩阵 matrix; 向量 vector; 精度 precision; 舍入/四舍五入 round; 溢出 overflow; 最大 maximum; 最小 minimum
阈值 threshold; 上限/限制 limit; 配额 quota; 权重 weight; 优先级 priority; 深度 depth; 层级/级别 level; 顺序 order sequence; 序列 sequence; 反转 reverse; 嵌套 nested
编译 compile; 编译器 compiler; 解释器 interpreter; 词法 lexer token; 语法 syntax grammar; 语法树 ast; 符号 symbol; 标识符 identifier; 关键字/关键词 keyword
字面量 literal; 字节码 bytecode; 虚拟机 vm; 指令 instruction directive; 优化 optimize; 内联 inline; 推断 infer; 打包 bundle pack; 构建 build; 源码/源代码 source
线程 thread; 线程池 thread_pool; 进程 process; 子进程 subprocess; 协程 coroutine; 并发 concurrent; 并行 parallel; 异步 async; 同步 sync; 阻塞 block; 非阻塞 nonblocking
锁 lock; 加锁/锁定 lock; 解锁 unlock; 互斥/互斥锁 mutex; 读写锁 rwlock; 死锁 deadlock; 信号量 semaphore; 信号 signal; 原子 atomic; 竞争/竞态 race; 屏障 barrier
任务 task job; 作业 job; 调度 schedule dispatch; 调度器 scheduler; 工作线程/工作者 worker; 执行器 executor; 定时器/计时器 timer; 定时任务 cron schedule; 定时 timer schedule
等待 wait await; 唤醒 wake; 休眠/睡眠 sleep park; 挂起 suspend; 暂停 pause; 继续 continue resume; 取消 cancel; 中止 abort; 终止 terminate; 中断 interrupt; 停止 stop
启动 start launch; 开始 start begin; 结束 end finish; 完成 complete finish; 退出 exit quit; 重启 restart; 初始化 initialize; 销毁 destroy dispose; 重置 reset
优雅 graceful; 空闲 idle; 繁忙 busy; 就绪 ready; 窃取 steal; 抢占 preempt; 让出 yield; 生产者 producer; 消费者 consumer; 消费 consume; 背压 backpressure; 后台 background admin
内存 memory; 分配 allocate assign; 释放 release free; 回收 reclaim recycle; 垃圾回收 gc garbage; 泄漏/泄露 leak; 池 pool; 复用 reuse; 共享 shared; 隔离 isolate
内核 kernel; 驱动 driver; 设备 device; 寄存器 register; 系统调用 syscall; 系统 system; 平台 platform; 硬件 hardware; 固件 firmware; 总线 bus; 页表 page_table; 挂载 mount
事件 event; 事件循环 event_loop; 触发 trigger emit; 分发/派发 dispatch; 通知 notify notification; 冒泡 bubble; 传播 propagate; 主题 theme topic; 防抖 debounce; 节流 throttle
错误 error; 异常 exception; 报错 error; 抛出 throw raise; 捕获 catch capture; 失败 fail; 成功 success; 崩溃 crash panic; 恐慌 panic; 警告 warning; 告警/报警 alert; 故障 fault failure
日志 log logger; 调试 debug; 追踪/跟踪 trace track; 监控 monitor; 指标 metric; 统计 statistics; 采样 sample; 性能 performance; 基准 benchmark; 健康检查 health_check; 诊断 diagnostic
埋点 track analytics; 上报 report; 报告/报表 report; 分析 analyze; 收集/采集 collect; 状态 state status; 状态机 state_machine; 进度 progress; 结果 result; 原因 reason cause
测试 test; 单元测试 unit_test; 集成测试 integration_test; 用例 case; 夹具 fixture; 模拟 mock simulate; 桩 stub; 覆盖率 coverage; 跳过 skip; 忽略 ignore; 期望/预期 expect; 参数化 parametrize
配置 configuration settings; 设置 settings set; 环境 environment; 环境变量 env; 默认 default; 默认值 default; 自定义 custom; 全局 global; 启用 enable; 禁用 disable; 偏好 preference
部署 deploy; 安装 install; 升级 upgrade; 版本 version; 兼容 compatible; 弃用/废弃 deprecated; 补丁 patch; 灰度 canary rollout; 镜像 image mirror; 流水线 pipeline; 工作流 workflow
元数据 metadata; 清单 manifest; 注册表 registry; 发现 discover; 入口 entry main; 引导 bootstrap; 工具 tool util; 管理 manage; 管理器 manager; 引擎 engine; 提供者 provider; 核心 core
界面 ui view; 页面 page; 首页/主页 home; 视图 view; 组件 component; 控件 widget control; 渲染 render; 重绘 repaint redraw; 绘制 draw paint; 画布 canvas; 布局 layout; 样式 style
颜色 color; 字体 font; 图标 icon; 背景 background; 边框 border; 边距 margin padding; 阴影 shadow; 透明度 opacity; 宽度 width; 高度 height; 尺寸 size dimension; 位置 position; 坐标 coordinate
按钮 button; 菜单 menu; 右键菜单 context_menu; 工具栏 toolbar; 侧边栏 sidebar; 导航 navigation; 标签页/选项卡 tab; 标签 label tag; 对话框 dialog; 弹窗 modal popup; 窗口 window; 面板 panel
下拉 dropdown; 输入框 input; 复选框 checkbox; 单选 radio; 滑块 slider; 卡片 card; 图表 chart; 仪表盘 dashboard; 面包屑 breadcrumb; 轮播 carousel; 编辑器 editor; 预览 preview; 缩略图 thumbnail
点击/单击 click; 双击 double_click; 拖拽/拖动/拖放 drag; 滚动 scroll; 缩放 zoom scale; 旋转 rotate; 平移 pan translate; 翻转 flip; 悬停 hover; 焦点/聚焦 focus; 选择 select; 选中/选区 selection
键盘 keyboard; 按键 key keydown; 快捷键 shortcut; 鼠标 mouse pointer; 触摸 touch; 手势 gesture; 光标 cursor; 剪贴板/剪切板 clipboard; 粘贴 paste; 剪切 cut; 撤销 undo revoke; 重做 redo; 历史 history
显示/展示 show display; 隐藏 hide; 可见 visible; 展开 expand; 折叠/收起 collapse; 切换 toggle switch; 高亮 highlight; 动画 animation; 过渡 transition; 对齐 align; 居中 center; 吸附 snap; 网格 grid
形状 shape; 矩形 rectangle; 椭圆 ellipse; 圆 circle; 箭头 arrow; 线条 line stroke; 曲线 curve; 角度 angle; 距离 distance; 边界 bounds boundary; 碰撞 collision; 图层 layer; 场景 scene; 视口 viewport
图片/图像 image; 照片 photo; 视频 video; 音频 audio; 播放 play; 录制 record; 相机/摄像头 camera; 像素 pixel; 纹理 texture; 裁剪 crop clip; 截图 screenshot; 水印 watermark; 二维码 qrcode; 条码 barcode
浏览器 browser; 前端 frontend; 后端 backend; 移动端 mobile; 桌面 desktop; 屏幕 screen; 响应式 reactive responsive; 无障碍 accessibility; 水合 hydrate; 副作用 effect; 插槽 slot; 离线 offline; 在线 online
国际化 i18n; 本地化 locale localize; 翻译 translate; 语言 language; 时区 timezone; 时间 time; 日期 date; 时间戳 timestamp; 时长 duration; 间隔 interval; 周期 period cycle; 日历 calendar; 时钟 clock; 截止 deadline
订单 order; 下单 place_order checkout; 购物车 cart; 结账/结算 checkout settle; 支付/付款 payment pay; 退款 refund; 退货 return; 充值 recharge topup; 提现 withdraw; 转账 transfer; 收款 receive collect
交易 transaction trade; 账单 bill; 计费 billing; 发票 invoice; 收据 receipt; 对账 reconcile; 账本 ledger; 余额 balance; 金额 amount; 价格/定价 price; 总价/总额/合计 total; 费用/手续费 fee; 成本 cost
税/税率 tax; 折扣 discount; 优惠券 coupon; 优惠/促销 promotion; 积分 points; 奖励 reward; 佣金 commission; 利息 interest; 利润 profit; 收入 revenue income; 支出 expense; 预算 budget; 货币/币种 currency; 汇率 exchange_rate
钱包 wallet; 银行 bank; 银行卡/信用卡 card; 贷款 loan; 信用 credit; 保险 insurance; 风控/风险 risk; 欺诈 fraud; 资产 asset; 股票 stock; 行情/报价 quote; 合同/合约 contract; 续费 renew; 试用 trial; 套餐/计划 plan
商品/产品 product; 库存 inventory stock; 分类/类别 category; 品牌 brand; 规格 specification sku; 数量 quantity; 店铺/商店 shop store; 商家/商户 merchant; 供应商 supplier vendor; 采购/购买 purchase; 销售 sale
客户/顾客 customer; 会员 member; 买家 buyer; 卖家 seller; 物流 shipping logistics; 发货 ship; 配送 delivery; 运费 shipping; 包裹 parcel; 收货地址 shipping_address; 预订/预约 booking reserve; 票 ticket; 工单 ticket
审批 approve; 审核 review audit; 批准/同意 approve accept; 拒绝/驳回 reject deny; 确认 confirm; 申请 apply application; 草稿 draft; 待处理 pending; 流程 process flow; 步骤 step; 阶段 stage phase; 规则 rule
员工 employee; 部门 department; 公司 company; 职位 position job; 薪资/工资 salary payroll; 考勤 attendance; 请假 leave; 招聘 recruit; 简历 resume; 项目 project; 会议 meeting; 日程 schedule; 提醒 reminder; 待办 todo
邮件/邮箱 email mail; 短信 sms; 手机号/电话 phone; 联系人 contact; 聊天 chat; 对话 conversation; 房间 room; 群组 group; 好友 friend; 关注 follow; 粉丝 follower; 点赞 like; 收藏 favorite; 分享 share; 协作 collaboration
评论 comment; 评价 review rating; 反馈 feedback; 举报 report; 文章 article post; 帖子 post; 博客 blog; 标题 title; 描述 description; 作者 author; 文档 document; 笔记/备注 note; 公告 announcement; 动态 dynamic feed; 书签 bookmark
推荐 recommend; 广告 advertisement; 活动 campaign activity; 问卷 survey; 投票 vote; 课程 course; 学生 student; 教师 teacher; 考试 exam; 成绩 grade; 患者 patient; 医生 doctor; 游戏 game; 玩家 player; 排行榜 leaderboard
名称/名字 name; 编号 id number; 详情 detail; 资料 profile; 信息 information; 地图 map; 定位 location; 地区/区域 region area; 国家 country; 城市 city; 邮编 postcode zip; 车辆 vehicle; 行程 trip; 传感器 sensor
训练 train; 推理 inference; 预测 predict; 特征 feature; 样本 sample; 损失 loss; 梯度 gradient; 张量 tensor; 嵌入 embed; 聚类 cluster; 评估 evaluate; 提示词 prompt; 智能体 agent; 区块 block; 共识 consensus; 选举 election
获取 get fetch; 获得/得到 get; 提取/抽取 extract; 判断/确定 determine check; 识别 recognize identify; 包含 include contain; 排除 exclude; 允许 allow; 禁止 forbid; 阻止 prevent block; 激活 activate; 冻结 freeze; 组合 compose combine
冲突 conflict; 重复 duplicate; 缺失/丢失 missing; 存在 exist; 为空 empty; 必填 required; 可选 optional; 只读 readonly; 公开 public; 私有 private; 静态 static; 内部 internal; 外部 external; 当前 current; 自动 auto; 手动 manual
上一个 previous; 下一个 next; 第一个 first; 最后 last; 最新 latest; 原始 raw original; 目标 target; 增量 incremental; 全量 full; 实时 realtime; 变更/变化 change; 信任 trust; 严格 strict; 别名 alias; 填充 fill pad; 链 chain
`;
