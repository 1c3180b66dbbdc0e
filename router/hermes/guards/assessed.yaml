# Hermes's tools, as read in 0.19.0 and 0.22.2. `bulkhead doctor` lists any other that a chat can call.

# Each guard's toolset, and the tools that it holds, with every argument that it knows.
# A tool that Hermes adds to one of these toolsets is refused until it is here, and so is a new argument.
guards:
  memory:
    toolset: memory
    holds:
      memory: [action, target, content, new_text, old_text, operations]
  session_search:
    toolset: session_search
    holds:
      session_search:
        [query, limit, sort, detail, after, before, exclude_session_ids, session_id, around_message_id, window,
         role_filter, profile]
  cron:
    toolset: cronjob
    holds:
      cronjob: &job
        [action, job_id, prompt, schedule, name, repeat, include_disabled, skill, skills, reason, model, pinned,
         attach_to_session, continuity, paused, paused_reason, deliver, failure_deliver, enabled_toolsets]
      cronjob_manage: *job
  skills:
    toolset: skills
    holds:
      skill_manage: null  # refused, whatever its arguments
    reads:  # these only have their paths checked
      skill_view: [name, file_path]
      skills_list: [category]
  files:
    toolset: file
    holds:
      read_file: [path, offset, limit]
      write_file: [path, content]
      patch: [mode, path, old_string, new_string, replace_all, patch]
      search_files: [pattern, target, path, file_glob, limit, offset, order, output_mode, context]

# Tools outside those toolsets that a guard refuses, where a host has them.
refused:
  session_search: [a2a_history, a2a_list]
  accounts: [browser_vault, manage_connections, manage_catalog, "connectors__*"]

# No guard can confine these. `doctor` flags the toolsets that bring them.
shells:
  [terminal, process, process_manage, read_terminal, close_terminal, execute_code, computer_use, browser_exec]

# These reach nothing that Hermes keeps for a chat, or only the state that docs/threat-model.md calls shared.
others:
  - [clarify, todo, todo_list, delegate_task, web_search, web_extract, x_search, vision_analyze, video_analyze]
  - [image_generate, video_generate, xai_video_edit, xai_video_extend, text_to_speech]
  - [browser_back, browser_cdp, browser_click, browser_console, browser_dialog, browser_get_images]
  - [browser_navigate, browser_press, browser_scroll, browser_snapshot, browser_type, browser_vision]
  - [kanban_attach, kanban_attach_url, kanban_attachments, kanban_block, kanban_comment, kanban_complete]
  - [kanban_create, kanban_heartbeat, kanban_link, kanban_list, kanban_request_changes, kanban_request_review]
  - [kanban_schedule, kanban_show, kanban_unblock]
  - [discord, discord_admin, feishu_doc_read, feishu_drive_add_comment, feishu_drive_list_comment_replies]
  - [feishu_drive_list_comments, feishu_drive_reply_comment]
  - [yb_query_group_info, yb_query_group_members, yb_search_sticker, yb_send_dm, yb_send_sticker]
  - [ha_call_service, ha_get_state, ha_list_entities, ha_list_services]
  - [spotify_albums, spotify_devices, spotify_library, spotify_playback, spotify_playlists, spotify_queue]
  - [spotify_search]
